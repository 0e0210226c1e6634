// Try: RIGHT passed
// Try: NO_GRID_SYNC global-race
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "program.cuh"

namespace cg = cooperative_groups;

__global__ void count_all(int* counts, int* total) {
  const cg::coalesced_group active = cg::coalesced_threads();
  const int count = cg::reduce(active, 1, cg::plus<int>{});
  if (active.thread_rank() == 0) {
    atomicAdd(&counts[blockIdx.x], count);
  }
#ifndef NO_GRID_SYNC
  cg::this_grid().sync();
#endif
  if (cg::this_grid().thread_rank() == 0) {
    *total = counts[0] + counts[1];
  }
}

int main() {
  int* counts = on_device(2);
  int* total = on_device(1);
  void* arguments[]{static_cast<void*>(&counts), static_cast<void*>(&total)};
  cudaLaunchCooperativeKernel(count_all, 2, 64, arguments);
  return unless_equal(total, 128);
}
