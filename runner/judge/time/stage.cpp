// The time stage: the check's timed cases, for an answer that nothing else has failed.
#include "judge/stage.hpp"

#include <algorithm>

namespace warpbook {

std::optional<StageResult> time_stage(StageContext& context) {
  if (context.skipped_a_stage ||
      std::ranges::count(context.results, Verdict::failed, &StageResult::verdict) > 0) {
    return std::nullopt;
  }
  return run_cases(context.build, {Stage::time, context.seeds(), context.cases(Stage::time)});
}

}  // namespace warpbook
