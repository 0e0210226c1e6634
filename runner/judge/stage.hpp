// What a stage is: one function, which looks at an answer and at what the earlier stages found.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>

#include "judge/compile/build.hpp"
#include "judge/judge.hpp"
#include "judge/run/run.hpp"

namespace warpbook {

struct StageContext {
  const Submission& submission;
  const Build& build;
  std::optional<std::string> check_problem;  // Why the exercise's check does not build, if so.

  std::vector<StageResult> results{};  // One for each earlier stage.
  bool skipped_a_stage = false;
  std::string skip_reason = "An earlier stage did not pass.";

  // From the compile stage. The second is made in the background, with nvcc -G.
  std::string compiler_log{};
  std::shared_future<std::vector<Finished>> unoptimized_ptx{};
  // From the inspect stage: only a run with junk in every variable can rule out an unset one.
  bool needs_prefilled_run = false;
  // From the run stage: a case failed that can be run again, under a sanitizer or in another build.
  bool can_repeat_failure = false;

  // Work that was begun ahead of its stage, if it was. The stage decides as if it had not been.
  std::atomic<bool> has_passed_small_cases = false;
  std::future<StageResult> first_run{};
  std::future<StageResult> sanitized_small_cases{};
  std::shared_future<void> traced_builds{};
  std::future<StageResult> traced_faults{};
  std::future<StageResult> traced_technique{};

  // Takes what a stage's function returned.
  void add(Stage stage, const std::optional<StageResult>& result) {
    if (result && submission.on_stage) {
      submission.on_stage(*result);
    }
    skipped_a_stage |= !result;
    results.push_back(result.value_or(StageResult{stage, Verdict::not_run, skip_reason}));
  }

  // Of an earlier stage.
  StageResult& result(Stage stage) {
    return *std::ranges::find(results, stage, &StageResult::stage);
  }

  [[nodiscard]] std::vector<Case> cases(Stage stage) const {
    return build.exercise().cases_of(stage);
  }
  [[nodiscard]] Seeds seeds() const { return {submission.seed, submission.seed_count}; }
};

// Returns nothing to be skipped, and is then reported as `not_run`, with `skip_reason`.
using StageFunction = std::optional<StageResult>(StageContext& context);

// Declares compile_stage(), inspect_stage() and the rest.
StageFunction WARPBOOK_STAGE_FUNCTIONS;

// Each begins such work in the background.
void begin_first_run(StageContext& context);
void begin_sanitizers(StageContext& context);
void begin_traced_builds(StageContext& context);
void begin_trace(StageContext& context);
void begin_trace_after_run(StageContext& context);

// Waits until the first run has failed, or has only large cases left.
bool passes_small_cases(const StageContext& context);

}  // namespace warpbook
