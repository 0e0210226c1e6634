// The sanitize stage: looks for faults that the results do not show, with compute-sanitizer and
// with rewritten builds side by side. After a failed run, it looks for that failure's cause.
#include "judge/stage.hpp"

#include "judge/sanitize/rewritten_runs.hpp"
#include "judge/sanitize/sanitizers.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

// A rewritten build runs the check's ordinary cases, so what it finds fails the run stage.
void fail_run_stage(StageContext& context, const Diagnosis& diagnosis) {
  StageResult& run = context.result(Stage::run);
  run.fail(diagnosis);
  for (CaseResult& one : run.cases) {
    one.verdict = one.name == diagnosis.case_name ? Verdict::failed : one.verdict;
  }
}

StageResult search_after_pass(StageContext& context) {
  begin_sanitizers(context);
  const RewrittenOutcome rewritten =
      run_rewritten_builds(context, context.cases(Stage::sanitize), false);
  const StageResult result = context.sanitized_small_cases.get();
  if (rewritten.diagnosis) {
    fail_run_stage(context, *rewritten.diagnosis);
    return result;
  }
  if (rewritten.rules_out_unset_variables) {
    context.result(Stage::inspect).warnings.clear();
  }
  if (!rewritten.why_undecided.empty()) {
    context.result(Stage::run).verdict = Verdict::not_run;
    context.result(Stage::run).reason = rewritten.why_undecided;
  }
  return result;
}

// Only the failed case is run, so this can fail the stage but never pass it.
std::optional<StageResult> search_for_cause(StageContext& context, const Diagnosis& failure) {
  const Meaning meaning = failure.meaning();
  std::vector<Case> failed = context.cases(Stage::run);
  std::erase_if(failed, [&](const Case& one) { return one.name != failure.case_name; });
  if (failed.empty() || !meaning.has(needs_sanitizer)) {
    return std::nullopt;
  }
  if (context.sanitized_small_cases.valid()) {
    context.sanitized_small_cases.wait();  // It may be making a build that we need too.
  }
  auto sanitized =
      in_background([&] { return run_sanitizers(context.build, context.seeds(), failed); });
  const RewrittenOutcome rewritten =
      meaning.rank < Rank::cause ? run_rewritten_builds(context, failed, true) : RewrittenOutcome{};
  StageResult result = sanitized.get();
  if (rewritten.diagnosis) {
    fail_run_stage(context, *rewritten.diagnosis);
  }
  // A large case gets memcheck alone. If it has a race, racecheck sees that in the small cases too.
  if (failed.front().is_large && meaning.has(may_be_race) && !has_sanitizer_finding(result)) {
    begin_sanitizers(context);
    result = context.sanitized_small_cases.get();
  }
  return has_sanitizer_finding(result) ? std::optional{result} : std::nullopt;
}

}  // namespace

void begin_sanitizers(StageContext& context) {
  if (!context.sanitized_small_cases.valid()) {
    context.sanitized_small_cases = in_background([&context] {
      return run_sanitizers(context.build, context.seeds(), context.cases(Stage::sanitize));
    });
  }
}

std::optional<StageResult> sanitize_stage(StageContext& context) {
  if (context.skipped_a_stage || context.result(Stage::inspect).verdict == Verdict::failed) {
    return std::nullopt;
  }
  const StageResult run = context.result(Stage::run);  // A copy, since the search may change it.
  if (run.diagnosis && context.can_repeat_failure) {
    return search_for_cause(context, *run.diagnosis);
  }
  return run.verdict == Verdict::passed ? std::optional{search_after_pass(context)} : std::nullopt;
}

}  // namespace warpbook
