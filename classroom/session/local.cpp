#include "classroom/session/local.hpp"

#include <fmt/format.h>

#include <set>

#include "classroom/session/gpus.hpp"
#include "classroom/session/preflight.hpp"
#include "classroom/session/process_lock.hpp"
#include "platform/fork_server.hpp"

namespace warpbook {
namespace {

// A restarted run gets the same folder, and so deletes what a killed run left behind.
class WorkFolder {
 public:
  WorkFolder(const Setup& setup, const std::string& owner)
      : path_{setup.work / "grading" / fingerprint(owner)} {
    remove_workspace(path_);
    fs::create_directories(path_);
    fs::permissions(path_, fs::perms::owner_all);
  }
  ~WorkFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder(WorkFolder&&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  WorkFolder& operator=(WorkFolder&&) = delete;

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
};

// Two grading runs on one GPU would spoil each other's timings. Every run locks its GPUs in the
// same order, which rules out a deadlock.
std::deque<ProcessLock> lock_gpus(const Setup& setup, const std::vector<Gpu>& gpus,
                                  const Reporter& reporter) {
  std::set<std::string> identities;
  for (const Gpu& gpu : gpus) {
    identities.insert(gpu.identity);
  }
  std::deque<ProcessLock> locks;
  for (const std::string& identity : identities) {
    if (!locks.emplace_back(setup.work / "gpus" / identity).try_lock()) {
      reporter.note("Waiting for another grading run that is using this GPU.\n");
      locks.back().lock();
    }
  }
  return locks;
}

void announce(const GradingConfig& config, const std::deque<GpuJudge>& gpu_judges,
              const Reporter& reporter) {
  Strings names;
  std::set<std::string> models;
  for (const GpuJudge& gpu_judge : gpu_judges) {
    names.push_back(gpu_judge.name());
    models.insert(gpu_judge.judge().machine().device().name);
  }
  reporter.note(fmt::format("The preflight passed on {}, {}.\n", join(names, " and "),
                            config.conditions().is_sandboxed
                                ? "inside " + gpu_judges.front().judge().machine().sandbox_name()
                                : "with no sandbox"));
  if (models.size() > 1) {
    reporter.note(
        "These GPUs differ, and so may the speed of an answer. CUDA_VISIBLE_DEVICES chooses among "
        "them.\n");
  }
}

}  // namespace

Unjudged judge_here(const GradingConfig& config, const std::vector<GradingJob>& jobs,
                    const std::string& owner, const OnResult& on_result, const Reporter& reporter) {
  if (jobs.empty()) {
    return {};
  }
  start_fork_server();
  std::vector<Gpu> gpus;
  if (config.conditions().uses_gpu) {
    gpus = visible_gpus(config.setup());
  }
  const std::deque<ProcessLock> locks = lock_gpus(config.setup(), gpus, reporter);
  if (gpus.empty()) {
    gpus.emplace_back();  // The preflight then says what is wrong, if a GPU is wanted.
  }
  const WorkFolder work{config.setup(), owner};
  std::deque<GpuJudge> gpu_judges;
  for (const Gpu& gpu : gpus) {
    gpu_judges.emplace_back(config, gpu.choice, reporter);
  }
  preflight(config, gpu_judges, work.path(),
            [&](const std::string& detail) { reporter.progress(0, jobs.size(), detail); });
  announce(config, gpu_judges, reporter);
  return dispatch(config, gpu_judges, jobs, work.path(), on_result, reporter);
}

}  // namespace warpbook
