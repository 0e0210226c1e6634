// The trace stage's two halves, which `warpbook trace` and `warpbook diagnose` use as well.
#pragma once

#include "judge/trace/recording.hpp"

namespace warpbook::trace {

struct Examination {
  StageResult result{Stage::trace};  // Its diagnosis is the first finding's.
  std::vector<Finding> findings{};
};

// Races and undefined behaviour.
Examination examine_faults(const Build& build, std::uint32_t seed, const std::vector<Case>& cases);

// The exercise's required instructions and limits. `counted` has the flavour `counts`.
StageResult examine_technique(const Recording& counted, const Exercise& exercise);

}  // namespace warpbook::trace
