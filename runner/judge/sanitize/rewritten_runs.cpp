#include "judge/sanitize/rewritten_runs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/conclusion.hpp"
#include "judge/ptx/prefill.hpp"

namespace warpbook {
namespace {

std::string with_zeros(const std::string& text) { return ptx::prefill(text, ptx::Filling::zeros); }
std::string with_junk(const std::string& text) { return ptx::prefill(text, ptx::Filling::poison); }

StageResult run_rewritten(const Build& build, Run run, const std::string& flavour,
                          const Rewrite& rewrite) {
  if (const Finished built = build.build_rewritten(flavour, rewrite); !built.succeeded()) {
    return {Stage::run, Verdict::not_run, "The build " + failure_of(built)};
  }
  run.flavour = flavour;
  run.slowdown = 6;
  run.finds_causes = false;
  return run_cases(build, run);
}

// Whether the junk is the cause of a failure. Zero may be no more the right value than junk is. An
// answer that is known to fail could also differ through a race, so its control is repeated.
bool control_agrees(const Build& build, const Run& run, const StageResult& rewritten,
                    const StageResult& control, bool already_failed) {
  return control.verdict == Verdict::passed ||
         (went_wrong_differently(rewritten, control) &&
          (!already_failed ||
           run_rewritten(build, run, "zeroed", with_zeros).first_failure == control.first_failure));
}

// A check may also fail a kernel for how it runs, as for its number of registers. In a -G build
// that happens with and without the rewrite, and says nothing about the answer's values.
bool fails_both_builds_alike(const StageResult& rewritten, const StageResult& control) {
  return rewritten.diagnosis && !rewritten.first_failure.empty() &&
         rewritten.first_failure == control.first_failure &&
         rewritten.diagnosis->meaning().rank == Rank::cause &&
         !rewritten.diagnosis->meaning().has(may_be_debug_build);
}

RewrittenOutcome undecided(const StageResult& run) {
  const std::optional<Diagnosis>& seen = run.diagnosis;
  return {.why_undecided =
              "The search for unset variables needs a run without optimization (nvcc -G), which "
              "did not get through. " +
              (seen ? fmt::format("In \"{}\": {}", seen->case_name, seen->message) : run.reason)};
}

}  // namespace

RewrittenOutcome run_rewritten_builds(const StageContext& context, const std::vector<Case>& cases,
                                      bool already_failed) {
  if (!context.needs_prefilled_run) {
    return {.rules_out_unset_variables = true};
  }
  const Build& build = context.build;
  Run run{Stage::run, context.seeds(), cases};
  for (bool has_every_case = true;; has_every_case = false) {
    const StageResult rewritten = run_rewritten(build, run, "poisoned", with_junk);
    if (rewritten.verdict == Verdict::passed) {
      return {has_every_case};
    }
    Diagnosis diagnosis = rewritten.diagnosis.value_or(Diagnosis{});
    const auto failing = std::ranges::find(run.cases, diagnosis.case_name, &Case::name);
    if (failing == run.cases.end()) {
      return undecided(rewritten);
    }
    Run alone = run;
    alone.cases = {*failing};
    const StageResult control = run_rewritten(build, alone, "zeroed", with_zeros);
    if (control_agrees(build, alone, rewritten, control, already_failed)) {
      diagnosis.id = "uninitialized-value";
      diagnosis.message =
          "A variable, or an element of a local array, is used before it has been given a value.";
      diagnosis.where = {};
      diagnosis.evidence.emplace_back(
          "That is from a build in which every variable starts as junk. The result changes with "
          "the junk.");
      return {false, diagnosis};
    }
    run.cases.erase(failing);  // The other cases can still decide.
    if (run.cases.empty() || !fails_both_builds_alike(rewritten, control)) {
      return undecided(control);
    }
  }
}

}  // namespace warpbook
