#pragma once

#include <string>

#include "judge/diagnose.hpp"

namespace warpbook {

// A result as a learner reads it.
struct Screen {
  std::string word;  // PASSED, FAILED, NOT RUN or ERROR.
  std::string rest;

  [[nodiscard]] std::string text() const { return word + rest; }
};

// `arguments` are those that chose the answer, such as " --solution". With `verbose`, all that the
// tools and the answer printed is shown.
Screen render(const Result& result, const std::string& arguments = "", bool verbose = false);

// Every finding. `origin` is the folder of the sources.
Screen render(const Diagnosed& diagnosed, const std::string& name, const Path& origin);

}  // namespace warpbook
