// Turns a list of tasks into jobs, and gives them to the answer.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "sticky_error.hpp"

enum class Task : std::uint8_t {
  nothing,
  harmless,
  large_block,
  large_allocation,
  null_write,
  local_atomic,
  awaited_trap,
  refusal_and_crash,
};

struct JobsRun {
  std::vector<Fate> fates;
  std::vector<std::size_t> called;  // The jobs' numbers, in the order of the calls.
};
inline auto fields(JobsRun& it) { return std::tie(it.fates, it.called); }

// Loading a kernel at its first launch may wait for the GPU, and so hide an answer's missing wait.
cudaError_t load_kernels();

// `before` is the caller's own work, just ahead of run_jobs.
JobsRun run_tasks(Task before, const std::vector<Task>& tasks);
