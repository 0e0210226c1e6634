// All that the trace stage needs of the rewriter and the analysis. Those are slow to compile, so
// warpbook-learn builds and loads them only when an answer gets that far.
#pragma once

#include "judge/compile/build.hpp"
#include "judge/result.hpp"

namespace warpbook::trace {

struct Tracer {
  using Examine = StageResult(const Build&, std::uint32_t seed, const std::vector<Case>&);

  void (*make_builds)(const Build&);  // Ahead of time. The other two then find them made.
  Examine* look_for_faults;
  Examine* count_technique;
};

// Whether tracer() has little or nothing to compile.
bool is_tracer_built(const Setup& setup);
const Tracer& tracer(const Setup& setup);

// What tracer() returns. It has a C name so that dlsym can find it.
extern "C" const Tracer warpbook_tracer;

}  // namespace warpbook::trace
