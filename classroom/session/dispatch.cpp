#include "classroom/session/dispatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "classroom/reports/entry.hpp"
#include "judge/conclusion.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

using Clock = std::chrono::steady_clock;

// A broken GPU makes right answers fail too. So a failure is stored only once the GPU is known to
// have worked afterwards: because a later answer passed on it, or else because the probe kernel
// did.
struct Unconfirmed {
  const GradingJob* job;
  Judgement judgement;
  Clock::time_point since;
};

struct GpuWorker {
  const GpuJudge* gpu_judge;
  std::vector<Unconfirmed> unconfirmed{};
  bool is_working = true;
};

class Dispatcher {
 public:
  Dispatcher(const GradingConfig& config, const std::deque<GpuJudge>& gpu_judges, Path work,
             const OnResult& on_result, const Reporter& reporter)
      : uses_gpu_{config.conditions().uses_gpu},
        work_{std::move(work)},
        on_result_{&on_result},
        reporter_{&reporter} {
    for (const GpuJudge& gpu_judge : gpu_judges) {
      workers_.push_back({&gpu_judge});
    }
  }

  Unjudged run_all(const std::vector<GradingJob>& jobs) {
    total_ = jobs.size();
    for (const GradingJob& job : jobs) {
      queue_.push_back(&job);
    }
    // More threads than cores, so that some compile while others wait for the GPU.
    constexpr std::size_t fewest_threads = 4;
    drain(std::max(fewest_threads, 3 * core_count() / workers_.size()));

    is_second_round_ = true;
    queue_.insert(queue_.end(), crowded_.begin(), crowded_.end());
    drain(1);

    Unjudged unjudged{.reason = breakdown_};
    for (const GradingJob* job : queue_) {
      unjudged.jobs.push_back(*job);
    }
    return unjudged;
  }

 private:
  void drain(std::size_t most_threads) {
    while (!queue_.empty() && std::ranges::any_of(workers_, &GpuWorker::is_working)) {
      // So that the first GPU to start cannot take all of a short queue.
      const std::size_t threads =
          std::min(most_threads, ((queue_.size() - 1) / workers_.size()) + 1);
      report();
      for_each_index(workers_.size(), workers_.size(), [&](std::size_t i) {
        while (workers_[i].is_working && has_work()) {
          for_each_index(threads, threads, [&](std::size_t) { work(workers_[i]); });
          probe(workers_[i]);
        }
      });
    }
  }

  bool has_work() {
    const std::scoped_lock lock{mutex_};
    return !queue_.empty() && !has_failed_;
  }

  // Gives no job to a GPU with many unconfirmed failures, so that the probe kernel can run alone.
  const GradingJob* take(const GpuWorker& worker) {
    constexpr std::size_t most_unconfirmed = 32;
    const std::scoped_lock lock{mutex_};
    if (queue_.empty() || has_failed_ || worker.unconfirmed.size() >= most_unconfirmed) {
      return nullptr;
    }
    const GradingJob* job = queue_.front();
    queue_.pop_front();
    return job;
  }

  void work(GpuWorker& worker) {
    try {
      while (const GradingJob* job = take(worker)) {
        judge(worker, *job);
      }
    } catch (const std::exception&) {
      const std::scoped_lock lock{mutex_};
      has_failed_ = true;  // Such as a full disk, on which more work would be lost too.
      throw;
    }
  }

  void judge(GpuWorker& worker, const GradingJob& job) {
    std::optional<Clock::time_point> reached_gpu;
    Judgement judgement =
        worker.gpu_judge->judge(job, work_ / job.key(), false, [&](const StageResult& stage) {
          if (stage.stage == Stage::inspect && uses_gpu_) {
            reached_gpu = Clock::now();
          }
        });
    Result& result = judgement.record.result;
    make_repeatable(result, work_ / job.key());
    if (!reached_gpu || !keeps_workspace(result)) {
      remove_workspace(work_ / job.key());
    }

    const std::scoped_lock lock{mutex_};
    if (!reached_gpu) {
      settle(job, judgement);
    } else if (result.verdict == Verdict::passed) {
      settle(job, judgement);
      confirm_results(worker, *reached_gpu);
    } else {
      worker.unconfirmed.push_back({&job, std::move(judgement), Clock::now()});
    }
  }

  [[nodiscard]] bool deserves_second_round(const Result& result) const {
    return !is_second_round_ && may_be_crowded_out(result) &&
           (uses_gpu_ || result.verdict != Verdict::not_run);
  }

  // The second round judges one answer at a time, so it is worth not compiling them again.
  bool keeps_workspace(const Result& result) {
    constexpr int most_kept = 64;
    const std::scoped_lock lock{mutex_};
    return deserves_second_round(result) && result.verdict != Verdict::error &&
           ++kept_workspaces_ <= most_kept;
  }

  void probe(GpuWorker& worker) {
    if (worker.unconfirmed.empty()) {
      return;
    }
    const std::optional<std::string> problem = worker.gpu_judge->probe_again();
    const std::scoped_lock lock{mutex_};
    if (!problem) {
      confirm_results(worker, Clock::time_point::max());
      return;
    }
    worker.is_working = false;
    breakdown_ =
        fmt::format("While grading, {} stopped working. {}", worker.gpu_judge->name(), *problem);
    reporter_->note(breakdown_ + '\n');
    for (const Unconfirmed& pending : std::exchange(worker.unconfirmed, {})) {
      queue_.push_back(pending.job);
    }
  }

  // The caller of these three holds the mutex, or is the only thread.
  void confirm_results(GpuWorker& worker, Clock::time_point worked_after) {
    const auto open =
        std::ranges::lower_bound(worker.unconfirmed, worked_after, {}, &Unconfirmed::since);
    for (const Unconfirmed& pending : std::span{worker.unconfirmed.begin(), open}) {
      settle(*pending.job, pending.judgement);
    }
    worker.unconfirmed.erase(worker.unconfirmed.begin(), open);
  }

  void settle(const GradingJob& job, const Judgement& judgement) {
    if (deserves_second_round(judgement.record.result)) {
      crowded_.push_back(&job);
      return;
    }
    (*on_result_)(job, judgement);
    ++done_;
    report();
  }

  void report() const {
    reporter_->progress(
        done_, total_,
        is_second_round_ ? "judging again, one at a time, what may have failed from load" : "");
  }

  bool uses_gpu_;
  Path work_;
  const OnResult* on_result_;
  const Reporter* reporter_;
  std::vector<GpuWorker> workers_;
  bool is_second_round_ = false;

  std::mutex mutex_;
  std::deque<const GradingJob*> queue_;
  std::vector<const GradingJob*> crowded_;
  std::string breakdown_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  int kept_workspaces_ = 0;
  bool has_failed_ = false;
};

}  // namespace

Unjudged dispatch(const GradingConfig& config, const std::deque<GpuJudge>& gpu_judges,
                  const std::vector<GradingJob>& jobs, const Path& work, const OnResult& on_result,
                  const Reporter& reporter) {
  return Dispatcher{config, gpu_judges, work, on_result, reporter}.run_all(jobs);
}

}  // namespace warpbook
