// Try: RIGHT passed
// Try: NO_FENCE_AFTER_LOCKING global-race
// Try: NO_FENCE_BEFORE_UNLOCKING global-race
#include "program.cuh"

__global__ void add_under_lock(int* lock, int* total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
#ifndef NO_FENCE_AFTER_LOCKING
  __threadfence();
#endif
  *total += 1;
#ifndef NO_FENCE_BEFORE_UNLOCKING
  __threadfence();
#endif
  atomicExch(lock, 0);
}

int main() {
  int* total = on_device(1);
  add_under_lock<<<4, 32>>>(on_device(1), total);
  return unless_equal(total, 128);
}
