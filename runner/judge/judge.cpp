#include "judge/judge.hpp"

#include <algorithm>
#include <random>

#include "judge/conclusion.hpp"
#include "judge/stage.hpp"
#include "machine/slots.hpp"

namespace warpbook {
namespace {

// What can go on beside the stage that is about to start.
void work_ahead(Stage next, StageContext& context) {
  const std::vector<Stage> stages = stages_of(context.build.exercise());
  const bool will_trace = std::ranges::count(stages, Stage::trace) > 0 &&
                          context.build.machine().device().capability > 0;
  const auto is_worth_searching = [&] {
    return !context.skipped_a_stage && context.result(Stage::inspect).verdict != Verdict::failed;
  };
  // The compile stage keeps three compilers busy, and must not wait for a core.
  if (will_trace && next == Stage::compile && compiler_slots() > 3) {
    begin_traced_builds(context);
  } else if (next == Stage::inspect) {
    begin_first_run(context);
  } else if (next == Stage::run && is_worth_searching() && passes_small_cases(context)) {
    begin_sanitizers(context);
    if (will_trace) {
      begin_trace(context);
    }
  } else if (will_trace && next == Stage::sanitize && is_worth_searching()) {
    begin_trace_after_run(context);
  }
}

std::vector<StageResult> run_stages(const Machine& machine, const Submission& submission,
                                    const std::optional<std::string>& check_problem) {
  if (const Finding toolkit = assess_toolkit(machine.toolkit(), machine.setup().nvcc);
      toolkit.blocks) {
    return {{Stage::compile, Verdict::not_run, toolkit.sentence()}};
  }
  if (const auto problem = machine.unmet(submission.exercise->needs)) {
    return {{Stage::compile, Verdict::not_run, problem->sentence()}};
  }
  constexpr std::array functions{WARPBOOK_STAGE_FUNCTIONS};
  const Build build{machine, *submission.exercise, *submission.answer, submission.workspace};
  StageContext context{submission, build, check_problem};
  for (const Stage stage : stages_of(*submission.exercise)) {
    if (submission.works_ahead) {
      work_ahead(stage, context);
    }
    context.add(stage, functions.at(static_cast<std::size_t>(stage))(context));
  }
  return context.results;
}

}  // namespace

Judge::Judge(const Setup& setup, std::span<const Exercise> exercises,
             const std::function<void(std::string_view)>& on_build_output,
             const MachineOptions& options)
    : machine_{setup, options} {
  // Meson builds no check for an exercise whose library is missing.
  const auto targets_of = [&](const Exercise& exercise) {
    return machine_.unmet(exercise.needs) ? Strings{} : Setup::targets_of(exercise.name);
  };
  Strings targets;
  for (const Exercise& exercise : exercises) {
    append(targets, targets_of(exercise));
  }
  if (machine_.toolkit().targets.empty() || targets.empty() ||
      !setup.make(targets, on_build_output)) {
    return;
  }
  // Find out whose check it is, so that the other exercises can still be judged.
  for (const Exercise& exercise : exercises) {
    const Strings own = targets_of(exercise);
    if (auto problem = own.empty() ? std::nullopt : setup.make(own)) {
      check_problems_[exercise.name] = *problem;
    }
  }
}

std::optional<std::string> Judge::check_problem(const Exercise& exercise) const {
  const auto found = check_problems_.find(exercise.name);
  return found == check_problems_.end() ? std::nullopt : std::optional{found->second};
}

Result Judge::judge(const Submission& submission) const {
  const Exercise& exercise = *submission.exercise;
  const Answer& answer = *submission.answer;
  try {
    Result result =
        make_result(exercise, answer, run_stages(machine_, submission, check_problem(exercise)));
    result.seed = submission.seed;
    for (const std::string& file : edited_given_files(exercise, answer)) {
      result.stages.front().warnings.push_back(
          {"edited-contract",
           file + " has been edited, but your answer is compiled with it as it was shipped."});
    }
    return result;
  } catch (const std::exception& error) {
    return {.exercise = exercise.name,
            .seed = submission.seed,
            .verdict = Verdict::error,
            .reason = error.what(),
            .origin = answer.origin,
            .lesson = exercise.reading()};
  }
}

std::vector<Stage> stages_of(const Exercise& exercise) {
  std::vector<Stage> stages(stage_names.size());
  for (std::size_t i = 0; i < stages.size(); ++i) {
    stages[i] = static_cast<Stage>(i);
  }
  if (exercise.cases_of(Stage::time).empty()) {
    std::erase(stages, Stage::time);
  }
  if (std::ranges::none_of(exercise.files,
                           [](const std::string& name) { return name.ends_with(".cu"); }) &&
      std::ranges::none_of(exercise.given,
                           [](const std::string& name) { return name.ends_with(".cu"); })) {
    std::erase(stages, Stage::trace);
  }
  return stages;
}

std::uint32_t fresh_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint32_t>{1, 99999}(entropy);
}

}  // namespace warpbook
