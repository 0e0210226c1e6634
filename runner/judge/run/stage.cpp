// The run stage: the check's cases on the GPU. Then come the cases that crash the CUDA context on
// purpose, the builds for other architectures, and the program from the answer's own meson.build.
#include "judge/stage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/compile/explain.hpp"
#include "judge/compile/project.hpp"
#include "platform/encoding.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

// Adds a later run's cases to `all`. If that run did not pass, its verdict becomes the stage's.
void merge(StageResult& all, StageResult later) {
  for (CaseResult& one : later.cases) {
    if (!one.was_not_reached()) {
      *std::ranges::find(all.cases, one.name, &CaseResult::name) = std::move(one);
    }
  }
  if (later.verdict != Verdict::passed) {
    later.cases = std::move(all.cases);
    if (later.picture.empty()) {
      later.picture = std::move(all.picture);
      later.picture_case = std::move(all.picture_case);
    }
    all = std::move(later);
  }
}

void run_crashing_case(const Build& build, Seeds seeds, const Case& one, StageResult& all) {
  for (std::uint32_t i = 0; i < seeds.count && all.verdict == Verdict::passed; ++i) {
    merge(all, run_cases(build, {.stage = Stage::run,
                                 .seeds = {seeds.first + i},
                                 .cases = {one},
                                 .finds_causes = false}));
  }
}

// The check's program stops at a failure, which may have broken its CUDA context. This starts it
// again until each case has an outcome. The first failure stays the stage's diagnosis.
void run_remaining_cases(const Build& build, Run run, StageResult& all) {
  const std::vector<Case> known = build.exercise().cases_of(Stage::run);
  run.finds_causes = false;
  run.on_failure = {};
  while (all.verdict == Verdict::failed) {
    run.cases.clear();
    for (const CaseResult& one : all.cases) {
      const Case& next = *std::ranges::find(known, one.name, &Case::name);
      // A case that crashes the context on purpose gets a process of its own. Those come last.
      if (one.was_not_reached() && (run.cases.empty() || !next.ruins_gpu)) {
        run.cases.push_back(next);
      }
    }
    if (run.cases.empty()) {
      return;
    }
    StageResult later = run_cases(build, run);
    // A program that ends before its first case would do so for each of them.
    if (std::ranges::all_of(later.cases, &CaseResult::was_not_reached)) {
      for (CaseResult& one : later.cases) {
        one = {one.name, later.verdict, false, later.reason,
               later.diagnosis ? later.diagnosis->id : ""};
      }
    }
    merge(all, {.stage = Stage::run, .cases = std::move(later.cases)});
  }
}

StageResult run_built_for(const Build& build, Run run, int capability, bool runs_every_case) {
  run.flavour = Build::flavour_for(capability);
  StageResult result = run_cases(build, run);
  if (runs_every_case) {
    run_remaining_cases(build, run, result);
  }
  if (result.diagnosis) {
    result.diagnosis->evidence.push_back(fmt::format(
        "That is from the build for compute_{0}, in which __CUDA_ARCH__ is {0}0. The build for "
        "this GPU passes.",
        capability));
  }
  return result;
}

StageResult run_project(const Build& build) {
  const std::string& name = build.exercise().project_program;
  const Path program =
      Project{build.machine(), build.workspace(), BuildSystem::meson}.program(name);
  const Finished finished = build.machine().run_on_gpu(
      {{program}, program.parent_path(), {}, 3 * build.exercise().time_limit},
      {{build.workspace().folder()}});
  StageResult result{.stage = Stage::run, .output = excerpt(finished.output)};
  if (!finished.succeeded()) {
    result.fail({"broken-build-file",
                 "Your sources pass the checks, but the program that Meson builds from them fails.",
                 {"`" + name + "` " + finished.describe() + "."},
                 where_programs_are_made(build.answer())});
  }
  return result;
}

// All cases but those that crash the CUDA context on purpose.
Run main_run(const StageContext& context) {
  Run run{.stage = Stage::run,
          .seeds = context.seeds(),
          .cases = context.cases(Stage::run),
          .on_failure = context.submission.on_failure};
  std::erase_if(run.cases, [](const Case& one) { return one.ruins_gpu; });
  return run;
}

}  // namespace

void begin_first_run(StageContext& context) {
  if (context.result(Stage::compile).verdict != Verdict::passed) {
    return;
  }
  Run run = main_run(context);
  std::size_t up_to_last_small = run.cases.size();
  while (up_to_last_small > 0 && run.cases[up_to_last_small - 1].is_large) {
    --up_to_last_small;
  }
  // A case that ruins the GPU comes after this run, and may yet fail.
  if (run.cases.size() == context.cases(Stage::run).size()) {
    run.on_progress = [&context, up_to_last_small](std::size_t behind) {
      context.has_passed_small_cases = behind >= up_to_last_small;
    };
  }
  context.first_run = in_background([&build = context.build, run] {
    return build.machine().gpu_problem() ? StageResult{Stage::run} : run_cases(build, run);
  });
}

bool passes_small_cases(const StageContext& context) {
  constexpr std::chrono::milliseconds between_looks{5};
  while (context.first_run.valid() && !context.has_passed_small_cases &&
         context.first_run.wait_for(between_looks) == std::future_status::timeout) {
  }
  return context.has_passed_small_cases;
}

// It also runs after the inspect stage has failed, so that the learner sees what the bug does.
std::optional<StageResult> run_stage(StageContext& context) {
  if (context.skipped_a_stage) {
    return std::nullopt;
  }
  const Build& build = context.build;
  if (const auto problem = build.machine().gpu_problem()) {
    context.skip_reason = problem->sentence();
    return std::nullopt;
  }
  const Seeds seeds = context.seeds();
  const bool runs_every_case = context.submission.runs_every_case;
  const Exercise& exercise = build.exercise();
  const Run run = main_run(context);
  StageResult all = context.first_run.valid() ? context.first_run.get() : run_cases(build, run);
  context.can_repeat_failure = all.diagnosis.has_value();
  for (const Case& one : exercise.cases_of(Stage::run)) {
    if (one.ruins_gpu) {
      all.cases.push_back({one.name});
      run_crashing_case(build, seeds, one, all);
    }
  }
  if (runs_every_case) {
    run_remaining_cases(build, run, all);
  }
  for (const int capability : build.other_architectures()) {
    if (all.verdict == Verdict::passed && capability <= build.machine().device().capability) {
      merge(all, run_built_for(build, run, capability, runs_every_case));
    }
  }
  if (all.verdict == Verdict::passed && !exercise.project_program.empty()) {
    merge(all, run_project(build));
  }
  if (!context.submission.keeps_picture) {
    std::string{}.swap(all.picture);  // `grade` and `verify` hold many results at once.
  }
  return all;
}

}  // namespace warpbook
