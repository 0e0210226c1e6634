// Try: ORDER=release passed
// Try: ORDER=relaxed global-race
#include <cuda/atomic>

#include "program.cuh"

#ifndef ORDER
#define ORDER release
#endif

__global__ void hand_over(int* data, int* flag, int* result) {
  const cuda::atomic_ref<int, cuda::thread_scope_device> is_ready{*flag};
  if (blockIdx.x == 0) {
    *data = 42;
    is_ready.store(1, cuda::memory_order::ORDER);
  } else {
    while (is_ready.load(cuda::memory_order::acquire) == 0) {
    }
    *result = *data;
  }
}

int main() {
  int* result = on_device(1);
  hand_over<<<2, 1>>>(on_device(1), on_device(1), result);
  return unless_equal(result, 42);
}
