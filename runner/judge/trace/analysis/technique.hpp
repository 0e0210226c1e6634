// Holds what ran against an exercise's rules.
#pragma once

#include <optional>
#include <span>

#include "course/exercise.hpp"
#include "judge/trace/log.hpp"

namespace warpbook::trace {

// The instructions that the exercise requires on every GPU. They must run, and not just be there.
std::vector<Technique> instructions_to_run(const Exercise& exercise);

// `calls` are from the optimized build. Throws Incomplete if they are damaged.
std::optional<Diagnosis> check_technique(std::span<const Call> calls, const Sites& sites,
                                         const Exercise& exercise);

}  // namespace warpbook::trace
