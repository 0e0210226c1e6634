#pragma once

#include "cli/commands.hpp"
#include "judge/diagnose.hpp"

namespace warpbook {

// Where --out says, or else in the work folder. Throws Error for a file that may not be replaced.
Path page_path(const Context& context, const std::string& name);

// Writes the page. `counted` has the flavour `counts`.
void write_page(const Path& path, const std::string& title, const Build& build,
                const Diagnosed& diagnosed, const trace::Recording& counted);

}  // namespace warpbook
