// Precompiled headers for the host half of a .cu file. That half is two megabytes of the toolkit's
// and the standard library's headers, and then a few lines of the answer's.
#pragma once

#include <optional>

#include "machine/machine.hpp"

namespace warpbook {

// How much of what cudafe++ wrote comes before the .cu file's own code, or 0 if that cannot be
// precompiled.
std::size_t length_of_headers(std::string_view host_code);

// The file that `compiler`, a shell command, has precompiled of `headers`. That takes twice as long
// as compiling them, so there is none until the same ones are asked for again.
std::optional<Path> precompiled(const Machine& machine, const std::string& compiler,
                                const Environment& variables, std::string_view headers);

}  // namespace warpbook
