// The contract. Leave this file as it is.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "watched_graphs.hpp"

constexpr int steps_per_frame = 20;
constexpr int max_wind = 256;

// In one step, the wind blows part of each cell's smoke into the next cell. This is what a cell
// then holds. The cells form a ring, so the last one is upwind of the first.
__host__ __device__ inline int after_step(int upwind, int own, int wind) {
  return ((wind * upwind) + ((max_wind - wind) * own)) / max_wind;
}

class Smoke {
 public:
  Smoke() = default;
  Smoke(const Smoke&) = delete;
  Smoke(Smoke&&) = delete;
  Smoke& operator=(const Smoke&) = delete;
  Smoke& operator=(Smoke&&) = delete;

  // Gives back all memory and all graphs. The caller has waited for the stream.
  virtual ~Smoke() = default;

  // Queues one frame: steps_per_frame steps with this wind, which is from 0 to max_wind.
  //
  // - Launch one graph, which takes the steps. Beside it you may make one launch or one copy.
  // - Queue everything on the stream. Capture and instantiate nothing here. You may set the
  //   arguments of the graph's kernels.
  // - Neither wait for the GPU nor ask whether it has finished. The caller may queue many frames,
  //   each with its own wind, before the first has started.
  virtual void advance(int wind) = 0;
};

// Prepares to work on cells[0..n) in place, and leaves them as they are for now.
//
// - cells is a device pointer. n is from 1 to 1,000,000, and each cell from 0 to 1,000,000.
// - stream is not the default stream. It and the cells outlive the Smoke.
// - Build the graph here, by stream capture. You may allocate and wait.
// - Only one Smoke exists at a time. The caller may change the cells between frames.
std::unique_ptr<Smoke> make_smoke(int* cells, int n, cudaStream_t stream);
