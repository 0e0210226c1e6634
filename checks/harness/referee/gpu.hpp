// The check's own use of the GPU.
#pragma once

#include <cuda_runtime_api.h>

#include <string_view>

namespace harness {

// Creates a CUDA context in the referee, which only a check with kernels of its own needs. Ends the
// case as not run if that fails.
void start_gpu();

// The same in the subject. call() and the buffers see to it themselves.
void start_subject_gpu();

// And in the empty subject, which is then ready for timed calls.
void start_empty_subject_gpu();

// True once the subject can do no more: it has ended, or a crashed kernel has made every further
// CUDA call in it fail.
bool gpu_is_ruined();

// For a CUDA call that the check makes for itself: its failure is not the answer's fault.
void own_call(cudaError_t status, std::string_view what);

// Whether an address in the subject leads into memory that a kernel may use on any system.
bool gpu_can_reach(const void* pointer);

}  // namespace harness
