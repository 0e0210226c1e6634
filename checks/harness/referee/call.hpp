// Calling the answer, with the harness watching its use of CUDA.
#pragma once

#include <functional>
#include <string>

#include "harness/protocol/services.hpp"
#include "harness/referee/gpu.hpp"
#include "harness/referee/remote.hpp"

namespace harness {

struct Call {
  Trace trace;
  bool gpu_was_busy = false;  // When the answer returned. Dependable only with `delay_kernels`.
  double milliseconds = 0;    // By the subject's own CUDA events. Only with `waits_for_gpu`.
};

// Runs `answer`, which calls the answer's functions with remote<>. Then waits for the whole device,
// and fails on: a refused CUDA call, a crashed kernel, a host pointer in a launch, an exception, a
// damaged buffer, or host memory that changed after the answer returned. `input` describes the
// arguments to the learner, as in "n = 1000". protocol/services.hpp explains the options.
Call call(std::string input, const std::function<void()>& answer, const CallOptions& options = {});

// Fails if anything that the answer allocated in this case is still held. Call it only where the
// contract says so: elsewhere a right answer may keep a scratch buffer.
void expect_no_leaks();

}  // namespace harness
