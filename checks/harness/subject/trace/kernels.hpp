#pragma once

#include <cuda_runtime_api.h>

#include <functional>

#include "harness/protocol/trace.hpp"

namespace harness::tracing {

// Makes the launch, waits for it and writes what its threads recorded to the log. So kernels run
// one at a time, and the analysis works out from streams and events which could have overlapped.
// `kernel` is null for a graph.
cudaError_t launch(const Launch& launch, const void* kernel,
                   const std::function<cudaError_t()>& real);

}  // namespace harness::tracing
