// The trace stage: records what each thread does in the small cases, and looks for races, undefined
// behaviour and a technique that is not really used. After a failed run, it looks for the cause.
#include "judge/stage.hpp"

#include "judge/trace/analysis/technique.hpp"
#include "judge/trace/examine.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

bool counts_technique(const Exercise& exercise) {
  return !exercise.limits.empty() || !trace::instructions_to_run(exercise).empty();
}

void wait_for_builds(const std::shared_future<void>& builds) {
  if (builds.valid()) {
    builds.wait();
  }
}

void begin_looking_for_faults(StageContext& context) {
  context.traced_faults = in_background([&context, builds = context.traced_builds] {
    wait_for_builds(builds);
    StageResult result =
        trace::examine_faults(context.build, context.submission.seed, context.cases(Stage::trace))
            .result;
    // A race in shared memory has one id, whether or not racecheck saw it first.
    if (result.diagnosis && result.diagnosis->id == "shared-race") {
      result.diagnosis->id = "missing-barrier";
    }
    return result;
  });
}

void begin_counting(StageContext& context) {
  context.traced_technique = in_background([&context, builds = context.traced_builds] {
    const Build& build = context.build;
    if (!counts_technique(build.exercise())) {
      return StageResult{Stage::trace};
    }
    wait_for_builds(builds);
    return trace::examine_technique(
        {build, trace::Flavour::counts, context.submission.seed, context.cases(Stage::trace)},
        build.exercise());
  });
}

StageResult look_for_faults(StageContext& context) {
  if (!context.traced_faults.valid()) {
    begin_looking_for_faults(context);
  }
  return context.traced_faults.get();
}

StageResult trace_after_pass(StageContext& context) {
  if (!context.traced_technique.valid()) {
    begin_counting(context);
  }
  const StageResult faults = look_for_faults(context);
  return std::ranges::max(faults, context.traced_technique.get(), {}, &StageResult::verdict);
}

// This can fail the stage, but never pass it.
std::optional<StageResult> trace_for_cause(StageContext& context, const Meaning& failure) {
  // initcheck confirms nothing: it sees the same if a read overtakes another thread's write.
  const bool is_unconfirmed =
      failure.has(may_be_luck) &&
      (!context.result(Stage::sanitize).diagnosis || failure.id == "uninitialized-global-memory");
  if (!(failure.has(may_be_race) || is_unconfirmed) || !trace::has_kernels(context.build)) {
    return std::nullopt;
  }
  StageResult result = look_for_faults(context);
  const bool explains_it =
      result.diagnosis && (failure.has(may_be_race) || result.diagnosis->id.ends_with("-race"));
  return explains_it ? std::optional{std::move(result)} : std::nullopt;
}

}  // namespace

void begin_traced_builds(StageContext& context) {
  const Build& build = context.build;
  if (build.flags().refusal || context.check_problem) {
    return;
  }
  context.traced_builds = in_background([&build] {
    constexpr std::array flavours{trace::Flavour::faults, trace::Flavour::counts};
    for_each_index(counts_technique(build.exercise()) ? 2 : 1, 2, [&](std::size_t i) {
      const trace::Recording of_no_case{build, flavours.at(i), 0, {}};
    });
  });
}

void begin_trace(StageContext& context) {
  const StageResult& run = context.result(Stage::run);
  if (context.skipped_a_stage || context.result(Stage::inspect).verdict == Verdict::failed ||
      !trace::has_kernels(context.build)) {
    return;
  }
  if (run.verdict == Verdict::passed) {
    begin_looking_for_faults(context);
    begin_counting(context);
  } else if (run.diagnosis && context.can_repeat_failure &&
             run.diagnosis->meaning().rank == Rank::mismatch) {
    begin_looking_for_faults(context);
  }
}

std::optional<StageResult> trace_stage(StageContext& context) {
  const StageResult& run = context.result(Stage::run);
  const StageResult& sanitize = context.result(Stage::sanitize);
  if (context.result(Stage::inspect).verdict == Verdict::failed) {
    return std::nullopt;
  }
  // A sanitizer changes the timing, and so can bring out a race that it does not report.
  if (sanitize.diagnosis) {
    return trace_for_cause(context, sanitize.diagnosis->meaning());
  }
  if (run.diagnosis && context.can_repeat_failure) {
    return trace_for_cause(context, run.diagnosis->meaning());
  }
  if (run.verdict != Verdict::passed) {
    return std::nullopt;
  }
  return trace::has_kernels(context.build) ? trace_after_pass(context) : StageResult{Stage::trace};
}

}  // namespace warpbook
