// The trace stage: records what each thread does in the small cases, and looks for races, undefined
// behaviour and a technique that is not really used. After a failed run, it looks for the cause.
#include "judge/stage.hpp"

#include <algorithm>

#include "judge/trace/tracer.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

const trace::Tracer& tracer_for(const Build& build) {
  return trace::tracer(build.machine().setup());
}

void begin_examining(const StageContext& context, std::future<StageResult>& result,
                     trace::Tracer::Examine* trace::Tracer::* examine) {
  if (result.valid()) {
    return;
  }
  result = in_background([&context, examine, builds = context.traced_builds] {
    if (builds.valid()) {
      builds.wait();
    }
    return (tracer_for(context.build).*examine)(context.build, context.submission.seed,
                                                context.cases(Stage::trace));
  });
}

void begin_looking_for_faults(StageContext& context) {
  begin_examining(context, context.traced_faults, &trace::Tracer::look_for_faults);
}

void begin_counting(StageContext& context) {
  begin_examining(context, context.traced_technique, &trace::Tracer::count_technique);
}

StageResult look_for_faults(StageContext& context) {
  begin_looking_for_faults(context);
  return context.traced_faults.get();
}

StageResult trace_after_pass(StageContext& context) {
  begin_counting(context);
  const StageResult faults = look_for_faults(context);
  return std::ranges::max(faults, context.traced_technique.get(), {}, &StageResult::verdict);
}

// This can fail the stage, but never pass it.
std::optional<StageResult> trace_for_cause(StageContext& context, const Meaning& failure) {
  // initcheck confirms nothing: it sees the same if a read overtakes another thread's write.
  const bool is_unconfirmed =
      failure.has(may_be_luck) &&
      (!context.result(Stage::sanitize).diagnosis || failure.id == "uninitialized-global-memory");
  if (!(failure.has(may_be_race) || is_unconfirmed) || !context.build.has_kernels()) {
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
  if (!build.flags().refusal && !context.check_problem &&
      trace::is_tracer_built(build.machine().setup())) {
    context.traced_builds = in_background([&build] { tracer_for(build).make_builds(build); });
  }
}

void begin_trace(StageContext& context) {
  if (context.build.has_kernels()) {
    begin_looking_for_faults(context);
    begin_counting(context);
  }
}

void begin_trace_after_run(StageContext& context) {
  const StageResult& run = context.result(Stage::run);
  if (run.verdict == Verdict::passed) {
    begin_trace(context);
  } else if (run.diagnosis && context.can_repeat_failure &&
             run.diagnosis->meaning().rank == Rank::mismatch && context.build.has_kernels()) {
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
  return context.build.has_kernels() ? trace_after_pass(context) : StageResult{Stage::trace};
}

}  // namespace warpbook
