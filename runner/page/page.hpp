// The page of `warpbook trace` and `warpbook diagnose`. It is one file, and loads nothing.
#pragma once

#include <span>
#include <string>

#include "judge/trace/analysis/findings.hpp"

namespace warpbook::page {

struct Contents {
  std::string title;
  const Answer* answer;
  std::span<const trace::Finding> findings;
  std::string why_incomplete;
  std::span<const trace::Call> calls;  // From the optimized build.
  const trace::Sites* sites;
};

std::string render(const Contents& contents);

}  // namespace warpbook::page
