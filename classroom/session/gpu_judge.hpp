#pragma once

#include <functional>
#include <optional>
#include <string>

#include "classroom/session/job.hpp"
#include "judge/judge.hpp"

namespace warpbook {

// A Judge that runs answers on one chosen GPU. Safe to use from several threads.
class GpuJudge {
 public:
  // `gpu` is as in MachineOptions.
  GpuJudge(const GradingConfig& config, const std::string& gpu, const Reporter& reporter);

  [[nodiscard]] const Judge& judge() const { return judge_; }
  // Such as "GPU 1 (NVIDIA H100)".
  [[nodiscard]] std::string name() const;

  // Never throws: a fault of ours is the verdict `error`. `works_ahead` is as in Submission.
  [[nodiscard]] Judgement judge(const GradingJob& job, const Path& workspace, bool works_ahead,
                                const std::function<void(const StageResult&)>& on_stage = {}) const;

  // Checks that the GPU still runs a small kernel, and returns the error if not. Call it only while
  // nothing else is running on this GPU.
  [[nodiscard]] std::optional<std::string> probe_again() const;

 private:
  const GradingConfig* config_;
  MachineOptions options_;
  Judge judge_;
};

// Deletes what judging left there.
void remove_workspace(const Path& workspace);

}  // namespace warpbook
