#include "judge/run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "checks/harness/protocol/access_log.hpp"
#include "platform/pattern.hpp"

namespace warpbook {
namespace {

constexpr int most_limits = 30;  // What all of a run's calls may take, as a multiple of one.

// As checks/harness/referee/plan.hpp reads it.
std::string plan_for(const Run& run, Seconds time_limit, bool can_repeat) {
  Strings cases;
  std::ranges::transform(run.cases, std::back_inserter(cases), &Case::name);
  return nlohmann::json{{"stage", name_of(run.stage)},
                        {"first_seed", run.seeds.first},
                        {"seed_count", run.seeds.count},
                        {"cases", cases},
                        {"time_limit", time_limit.count()},
                        {"total_limit", most_limits * time_limit.count()},
                        {"finds_causes", run.finds_causes && can_repeat},
                        {"is_under_tool", run.is_under_tool}}
      .dump();
}

// Whatever makes or takes a stream has the word in its name, and so does the contract of a check
// that passes one. A graph has streams inside it, and the harness poisons allocations on its own.
bool may_use_streams(const Build& build) {
  const auto names_one = [](const auto& file) {
    return contains(replace_all(lower_case(file.second), "stream>", ""), "stream");
  };
  if (build.answer().is_program() || std::ranges::any_of(build.answer().sources, names_one)) {
    return true;
  }
  return build.mentions({"cudaStream", "cuStream", "cudaGraph", "cudaMalloc", "cudaHostAlloc"});
}

}  // namespace

SourceLine locate(const Build& build, const std::string& flavour,
                  const std::vector<std::uint64_t>& call_site) {
  static const Pattern place{R"(([\w.-]+):([1-9]\d{0,8})\b[^/]*$)"};
  if (call_site.empty()) {
    return {};
  }
  Strings command{build.machine().setup().addr2line, "--inlines", "--basenames", "-e",
                  build.program(flavour)};
  for (const std::uint64_t offset : call_site) {
    command.push_back(fmt::format("{:#x}", offset));
  }
  const Finished places = build.machine().run_tool({command}, build.workspace().folder());
  for (const std::string& line : lines_of(places.output)) {
    if (const auto match = place.search(line);
        match && is_one_of((*match)[1], build.answer().learners_files)) {
      return {(*match)[1], std::stoi((*match)[2])};
    }
  }
  return {};
}

Command command_for(const Build& build, const Run& run) {
  const Exercise& exercise = build.exercise();
  const Seconds time_limit =
      run.is_under_tool ? Seconds{std::chrono::days{7}}
                        : (exercise.time_limit + build.jit_time(run.flavour)) * run.slowdown;
  Command command{{build.machine().setup().build / Setup::referee_target(exercise.name)},
                  build.workspace().sources()};
  append(command.arguments, run.sanitizer);
  command.arguments.push_back(build.program(run.flavour));
  // Blocking launches would hide a missing wait, and fail an answer that must not wait.
  command.environment = {{"WARPBOOK_PLAN", plan_for(run, time_limit, !exercise.program)},
                         {"WARPBOOK_DATA", exercise.root / "data"},
                         {"CUDA_LAUNCH_BLOCKING", "0"}};
  if (!run.trace_file.empty()) {
    command.environment[harness::access_log::file_variable] = run.trace_file;
  }
  if (exercise.program) {
    command.environment["WARPBOOK_PROGRAM"] = nlohmann::json{
        {"folder", exercise.program->folder.string()},
        {"arguments",
         exercise.program->arguments}}.dump();
  }
  // CUDA starts in under half the time with one hardware queue for all streams. That could hide a
  // missing synchronization, so the main run keeps the default if there can be two streams.
  if (run.stage == Stage::sanitize || run.flavour != Build::release || !may_use_streams(build)) {
    command.environment["CUDA_DEVICE_MAX_CONNECTIONS"] = "1";
  }
  // The referee holds the answer to its limits. This one is for the referee itself.
  command.time_limit = most_limits * time_limit + std::chrono::minutes{2};
  command.has_private_output = true;
  return command;
}

Outcome run_referee(const Build& build, const Run& run) {
  const TemporaryFolder folder{build.workspace().folder() / "tmp"};
  Command command = command_for(build, run);
  command.folder = folder.path();
  bool is_waiting = static_cast<bool>(run.on_failure);
  std::size_t behind = 0;
  command.on_output = [&](std::string_view report) {
    if (is_waiting && reports_failure(report)) {
      is_waiting = false;
      run.on_failure();
    }
    if (run.on_progress) {
      run.on_progress(behind += count_cases_behind(report));
    }
  };
  // The answer runs in the same sandbox, where it must not be able to read the hidden cases.
  if (std::ranges::any_of(build.exercise().cases, &Case::is_hidden)) {
    fs::permissions(command.arguments.front(), fs::perms::owner_exec);
  }
  Access access{{build.workspace().folder(), build.exercise().root / "data",
                 command.arguments.front(), build.machine().setup().build / "checks/harness"}};
  if (!run.trace_file.empty()) {
    access.writable.push_back(run.trace_file);
  }
  const Finished referee = build.machine().run_on_gpu(command, access, run.stage == Stage::time);

  Outcome outcome = interpret_run(run.stage, referee, build.exercise(), run.cases, run.seeds.count);
  if (outcome.result.diagnosis) {
    outcome.result.diagnosis->where = locate(build, run.flavour, outcome.call_site);
  }
  for (std::size_t i = 0; i < outcome.warning_sites.size(); ++i) {
    outcome.result.warnings.at(i).where = locate(build, run.flavour, outcome.warning_sites[i]);
  }
  return outcome;
}

}  // namespace warpbook
