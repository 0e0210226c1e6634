#include "cli/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/json.hpp"
#include "cli/route.hpp"
#include "cli/screen.hpp"
#include "cli/terminal.hpp"
#include "cli/watch/console.hpp"
#include "course/progress.hpp"
#include "machine/launcher.hpp"
#include "platform/invocation.hpp"
#include "verify/tap.hpp"

namespace warpbook {
namespace {

Listener on_standard_error() {
  return {
      .on_build_output = note,
      .on_start = [](const Exercise& exercise) { show_status(exercise.name + ": compiling..."); },
      .on_stage =
          [](const Exercise& exercise, const StageResult& stage) {
            show_status(fmt::format("{}: {} {}...", exercise.name, name_of(stage.stage),
                                    name_of(stage.verdict)));
          },
      .on_failure =
          [](const Exercise& exercise) {
            note(exercise.name + ": a case fails. Looking for the cause...\n");
          },
      .on_trouble = note};
}

void introduce(const Exercise& exercise) {
  print(fmt::format("{}: {}\n  Read:  {}\n", exercise.name, exercise.title,
                    display(exercise.lesson())));
  for (const std::string& file : exercise.files) {
    print(fmt::format("  Edit:  {}\n", display(exercise.folder() / file)));
  }
  print("\n");
}

// It comes before the verdict, so that a diagnosis does not scroll away.
void print_picture(const Result& result) {
  constexpr std::size_t rows_of_text = 7;
  if (result.picture && wants_colour()) {
    const auto [columns, rows] = Console::size();
    show_status("");
    print_lines(
        picture_lines(result.picture->picture, columns, rows - std::min(rows, rows_of_text)));
    print("\n");
  }
}

void summarize(std::span<const Result> results) {
  const auto count = [&](Verdict verdict) {
    return std::ranges::count(results, verdict, &Result::verdict);
  };
  print(fmt::format("\nOf {} exercises: {} passed, {} failed, {} not run, {} with an error.\n",
                    results.size(), count(Verdict::passed), count(Verdict::failed),
                    count(Verdict::not_run), count(Verdict::error)));
}

void point_onward(const Course& course, const Exercise& passed) {
  const Exercise next = current_exercise(course);
  const Routes routes{course};
  const Steps& steps = read_route(course.root(), routes).steps;
  const auto has_passed = [&](std::size_t step) {
    return is_done(load_exercise(course.locations()[step]));
  };
  if (!is_behind(next, standing_of(next))) {
    print(fmt::format("\nRun {} {} for the next exercise, {}.\n", program_name(),
                      course.here() ? "outside this folder" : "again", next.name));
  } else if (!std::ranges::all_of(steps, has_passed)) {
    print("\nThe exercises that are left could not run on this machine.\n");
  } else if (steps.size() == course.locations().size()) {
    print("\nYou have passed every exercise.\n");
  } else {
    print(fmt::format("\nYou have finished your route. `{} list` shows the whole course.\n",
                      program_name()));
  }
  if (const std::string more = describe_branches(routes, course.index_of(passed.name).value_or(0));
      !more.empty()) {
    print(more + '\n');
  }
  if (fs::exists(passed.solution())) {
    print(fmt::format("For the walkthrough: {} solution {}\n", program_name(), passed.name));
  }
}

}  // namespace

MachineOptions machine_options(const Context& context) {
  if (context.options.from.empty() || context.options.no_sandbox) {
    return {};
  }
  const bool has_sandbox =
      launcher_setting().empty() && !Sandbox{context.setup, {}}.examine().blocks;
  if (!has_sandbox) {
    note("warpbook: There is no sandbox here, so these files run with all your rights.\n");
  }
  return {.is_sandboxed = has_sandbox};
}

Checker::Checker(const Context& context, std::vector<Exercise> exercises, Listener listener)
    : context_{&context},
      exercises_{std::move(exercises)},
      listener_{std::move(listener)},
      machine_options_{machine_options(context)} {
  make_judge(true);
}

void Checker::make_judge(bool assumes_device) {
  machine_options_.assumes_device = assumes_device;
  judge_ = std::make_unique<const Judge>(context_->setup, exercises_, listener_.on_build_output,
                                         machine_options_);
}

Result Checker::check(const Exercise& exercise, std::uint32_t seed) {
  Result result = check_once(exercise, seed);
  if (judge_->machine().assumed_wrongly()) {
    make_judge(false);
    result = check_once(exercise, seed);
  }
  return result;
}

Result Checker::check_once(const Exercise& exercise, std::uint32_t seed) const {
  const Options& options = context_->options;
  std::optional<Answer> answer;
  Path folder = context_->setup.work / (options.solution ? "solutions" : "mine");
  // Any number of --from checks may run at once, and none is likely to come again.
  std::optional<TemporaryFolder> scratch;
  listener_.on_start(exercise);
  try {
    answer = context_->answer(exercise);
    if (!options.from.empty()) {
      folder = scratch.emplace(context_->setup.work).path();
    }
  } catch (const std::exception& error) {
    return {exercise.name, seed, Verdict::error, error.what()};
  }
  Submission submission{&exercise, &*answer, folder / exercise.name, seed};
  submission.on_stage = [&](const StageResult& stage) { listener_.on_stage(exercise, stage); };
  submission.on_failure = [&] { listener_.on_failure(exercise); };
  submission.keeps_picture = true;
  submission.works_ahead = true;
  Result result = judge_->judge(submission);
  save_picture(result);
  if (options.from.empty() && !options.solution) {
    record(result.verdict, exercise, *answer);
  }
  return result;
}

void Checker::save_picture(Result& result) const {
  const auto run = std::ranges::find(result.stages, Stage::run, &StageResult::stage);
  const auto picture = run == result.stages.end() ? std::nullopt : read_picture(run->picture);
  if (!picture) {
    return;
  }
  const Options& options = context_->options;
  std::string name = result.exercise + (options.solution ? "-solution" : "");
  if (!options.from.empty()) {
    name += '-' + fingerprint(fs::absolute(options.from).string());
  }
  const Path file = context_->setup.work / "pictures" / (name + ".png");
  try {
    write_file(file, png_bytes(*picture));
    result.picture = {*picture, run->picture_case, file};
  } catch (const std::exception& error) {
    listener_.on_trouble(fmt::format("The picture could not be saved: {}\n", error.what()));
  }
}

void Checker::record(Verdict verdict, const Exercise& exercise, const Answer& answer) const {
  try {
    if (verdict == Verdict::passed) {
      record_pass(exercise, answer);
    } else if (verdict == Verdict::failed) {
      record_failure(exercise, answer);
    } else if (verdict == Verdict::not_run) {
      record_not_run(exercise, answer);
    }
  } catch (const std::exception& error) {
    listener_.on_trouble(fmt::format("The verdict could not be recorded: {}\n", error.what()));
  }
}

int check_command(const Context& context) {
  const Options& options = context.options;
  const std::vector<Exercise> exercises = context.exercises();
  Checker checker{context, exercises, on_standard_error()};
  const std::uint32_t seed = options.seed.value_or(fresh_seed());
  const std::string source = options.from.empty() ? "" : " --from " + shell_quote(options.from);
  const bool for_people = !options.json && !options.tap;
  const bool is_current =
      for_people && options.names.empty() && !options.solution && options.from.empty();
  if (is_current) {
    introduce(exercises.front());
  }

  std::vector<Result> results;
  std::vector<Proof> proofs;
  for (const Exercise& exercise : exercises) {
    const Result& result = results.emplace_back(checker.check(exercise, seed));
    const Screen screen =
        render(result, options.solution ? " --solution" : source, options.verbose);
    proofs.push_back({exercise.name, result.verdict,
                      result.verdict == Verdict::not_run ? result.reason : screen.text()});
    if (for_people) {
      print(results.size() > 1 ? "\n" : "");
      print_picture(result);
      print(result.verdict, screen.word, screen.rest);
    }
  }

  const Verdict verdict = std::ranges::max(results, {}, &Result::verdict).verdict;
  if (options.json) {
    print_json(results);
  } else if (options.tap) {
    print(write_tap(proofs));
  } else if (results.size() > 1) {
    summarize(results);
  } else if (is_current && verdict == Verdict::passed && is_done(exercises.front())) {
    point_onward(context.course(), exercises.front());
  }
  return options.tap && verdict == Verdict::not_run ? 0 : exit_status(verdict);
}

}  // namespace warpbook
