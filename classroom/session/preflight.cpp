#include "classroom/session/preflight.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "classroom/private/staff_copy.hpp"
#include "judge/conclusion.hpp"
#include "platform/error.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

[[noreturn]] void stop(const std::string& why) {
  throw Error{"the preflight failed, so nobody was judged. " + why};
}

bool has_reference(const Exercise& exercise) { return fs::is_directory(exercise.solution()); }

void require_machine(const GradingConfig& config, const GpuJudge& gpu_judge) {
  const Machine& machine = gpu_judge.judge().machine();
  if (const auto problem = machine.compile_problem()) {
    const bool should_advise =
        problem->id == "no-sandbox" && !contains(problem->sentence(), "--no-sandbox");
    stop(problem->sentence() +
         (should_advise ? "\nWith --no-sandbox, the answers run with all your rights." : ""));
  }
  if (const auto problem = machine.gpu_problem(); problem && config.conditions().uses_gpu) {
    stop(machine.device().capability > 0
             ? fmt::format("On {}: {}", gpu_judge.name(), problem->sentence())
             : (problem->id == "no-gpu" ? problem->message : problem->sentence()) +
                   "\n--slurm grades on a cluster, and --no-gpu runs the stages that need no GPU.");
  }
  for (const Exercise& exercise : config.exercises()) {
    if (const auto problem = machine.unmet(exercise.needs)) {
      stop(fmt::format("{} cannot be graded here. {} Grade it on another machine, or leave it out.",
                       exercise.name, problem->message));
    }
    if (const auto problem = gpu_judge.judge().check_problem(exercise)) {
      stop(fmt::format("The check of {} does not build: {}", exercise.name, *problem));
    }
  }
}

// It runs the probe under the sanitizer, which a reference answer would otherwise have tried.
void require_sanitizer(const GpuJudge& gpu_judge) {
  for (const Finding& finding : gpu_judge.judge().machine().examine()) {
    if (finding.blocks) {
      stop(fmt::format("On {}: {}", gpu_judge.name(), finding.sentence()));
    }
  }
}

bool is_sound(const GradingConfig& config, const Result& result) {
  if (config.conditions().uses_gpu) {
    return result.verdict == Verdict::passed;
  }
  return result.verdict == Verdict::not_run &&
         std::ranges::count(result.stages, Verdict::passed, &StageResult::verdict) ==
             static_cast<int>(Stage::run);
}

std::string account_of(const Result& result) {
  Strings lines{result.diagnosis
                    ? fmt::format("{}: {}", result.diagnosis->id, result.diagnosis->message)
                    : result.reason};
  append(lines, result.diagnosis ? result.diagnosis->evidence : Strings{});
  const auto stage = std::ranges::find(result.stages, result.diagnosed_in, &StageResult::stage);
  if (stage != result.stages.end()) {
    lines.push_back(stage->output);
  }
  return trim(join(lines, "\n"));
}

struct Rehearsal {
  const GpuJudge* gpu_judge;
  GradingJob job;
  Path workspace;
  Result result{};

  void conduct(bool works_ahead) {
    result = gpu_judge->judge(job, workspace, works_ahead).record.result;
  }
};

}  // namespace

void preflight(const GradingConfig& config, const std::deque<GpuJudge>& gpu_judges,
               const Path& work, const std::function<void(const std::string&)>& on_progress) {
  std::vector<Rehearsal> rehearsals;
  for (const GpuJudge& gpu_judge : gpu_judges) {
    for (const Exercise& exercise : config.exercises()) {
      // Nothing else shows that a new contract or a hidden case can be met.
      if (!has_reference(exercise) && is_staff_copy(exercise.root)) {
        stop(exercise.name +
             " has no reference answer. A course with a private folder needs one for each "
             "exercise.");
      }
      if (has_reference(exercise)) {
        rehearsals.push_back({&gpu_judge,
                              {&exercise, "", exercise.solution()},
                              work / fmt::format("reference-{}", rehearsals.size())});
      }
    }
  }
  // These compile while the probe runs, unless it is plain already that there is nothing to run on.
  for (const GpuJudge& gpu_judge : gpu_judges) {
    if (config.conditions().uses_gpu && gpu_judge.judge().machine().device().capability == 0) {
      require_machine(config, gpu_judge);
    }
  }
  std::mutex mutex;
  std::size_t done = 0;
  const bool has_idle_cores = rehearsals.size() < core_count();
  on_progress("preflight");
  for_each_index(rehearsals.size(), 3 * core_count(), [&](std::size_t i) {
    rehearsals[i].conduct(has_idle_cores);
    const std::scoped_lock lock{mutex};
    on_progress(fmt::format("preflight, {} of {} reference answers", ++done, rehearsals.size()));
  });
  for (const GpuJudge& gpu_judge : gpu_judges) {
    require_machine(config, gpu_judge);
    if (config.conditions().uses_gpu && !std::ranges::all_of(config.exercises(), has_reference)) {
      require_sanitizer(gpu_judge);
    }
  }
  for (Rehearsal& rehearsal : rehearsals) {
    if (!is_sound(config, rehearsal.result) && may_be_crowded_out(rehearsal.result)) {
      rehearsal.conduct(false);
    }
    if (!is_sound(config, rehearsal.result)) {
      stop(fmt::format("The reference answer to {} did not pass on {}, in its {} stage.\n{}",
                       rehearsal.job.exercise->name, rehearsal.gpu_judge->name(),
                       name_of(rehearsal.result.diagnosed_in), account_of(rehearsal.result)));
    }
    remove_workspace(rehearsal.workspace);
  }
}

}  // namespace warpbook
