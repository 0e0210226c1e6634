#include "classroom/session/gpu_judge.hpp"

#include <fmt/format.h>

namespace warpbook {
namespace {

// To the driver, a first entry that is no GPU's number hides them all.
constexpr const char* no_gpu = "-1";

}  // namespace

GpuJudge::GpuJudge(const GradingConfig& config, const std::string& gpu, const Reporter& reporter)
    : config_{&config},
      options_{.is_sandboxed = config.conditions().is_sandboxed,
               .gpu = config.conditions().uses_gpu ? gpu : no_gpu,
               .hidden = config.private_folders(),
               .uses_launcher = false},
      judge_{config.setup(), config.exercises(), reporter.note, options_} {}

std::string GpuJudge::name() const {
  if (!config_->conditions().uses_gpu) {
    return "this machine";
  }
  const std::string& model = judge_.machine().device().name;
  return options_.gpu.empty() ? "the GPU (" + model + ")"
                              : fmt::format("GPU {} ({})", options_.gpu, model);
}

Judgement GpuJudge::judge(const GradingJob& job, const Path& workspace, bool works_ahead,
                          const std::function<void(const StageResult&)>& on_stage) const {
  Judgement judgement = config_->fault(*job.exercise, job.sha256, "");
  Provenance& provenance = judgement.record.provenance;
  Result& result = judgement.record.result;
  try {
    const Machine& machine = judge_.machine();
    provenance.sandbox = machine.sandbox_name();
    if (const Device& device = machine.device(); device.capability > 0) {
      provenance.gpu = device.name;
      provenance.driver = fmt::format("CUDA {}.{}", device.driver_version / 1000,
                                      device.driver_version % 1000 / 10);
    }
    const Answer answer = read_answer(*job.exercise, job.folder);
    result = judge_.judge(
        {.exercise = job.exercise,
         .answer = &answer,
         .workspace = workspace,
         .seed = provenance.seed,
         .on_stage = on_stage,
         .runs_every_case = is_one_of(job.exercise->name, config_->conditions().by_case),
         .works_ahead = works_ahead});
  } catch (const std::exception& error) {
    result.reason = error.what();
  }
  result.origin.clear();
  if (!config_->conditions().uses_gpu) {
    // The usual message would blame CUDA_VISIBLE_DEVICES, which we set ourselves.
    const std::string blamed = judge_.machine().gpu_problem().value_or(Finding{}).sentence();
    const auto reword = [&](std::string& reason) {
      reason = reason == blamed ? "This was graded without a GPU." : reason;
    };
    reword(result.reason);
    for (StageResult& stage : result.stages) {
      reword(stage.reason);
    }
  }
  return judgement;
}

std::optional<std::string> GpuJudge::probe_again() const {
  try {
    const std::optional<Finding> problem = Machine{config_->setup(), options_}.gpu_problem();
    return problem ? std::optional{problem->sentence()} : std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

void remove_workspace(const Path& workspace) {
  std::error_code failure;
  fs::remove_all(workspace, failure);
  if (failure) {
    run({{"chmod", "-R", "u+rwX", workspace}});  // An answer may have locked a folder of its own.
    fs::remove_all(workspace, failure);
  }
  fs::remove(workspace.string() + ".lock", failure);
}

}  // namespace warpbook
