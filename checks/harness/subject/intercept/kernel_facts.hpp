#pragma once

#include <cuda.h>

#include "harness/protocol/trace.hpp"

namespace harness {

// The driver's handle for what a launch names, or null.
CUfunction resolve_kernel(const void* kernel);

// Whether work on `stream` only becomes part of a graph just now.
bool is_capturing(cudaStream_t stream);

// Fills in a launch's kernel name, its resources and the host pointers among its arguments, as far
// as the driver can tell: names need one for CUDA 12.3, and arguments one for 12.4. `kernel` is a
// __global__ function's address or a cudaKernel_t.
void add_kernel_facts(Launch& launch, const void* kernel, void** arguments);

}  // namespace harness
