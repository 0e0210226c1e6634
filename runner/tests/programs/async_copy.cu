// Below compute capability 8.0 the copy is an ordinary one.
// Try: RIGHT passed
// Try: NO_BARRIER shared-race
#include <cuda_pipeline.h>

#include "program.cuh"

__global__ void reverse(int* values) {
  __shared__ int tile[64];
  __pipeline_memcpy_async(&tile[threadIdx.x], &values[threadIdx.x], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
#ifndef NO_BARRIER
  __syncthreads();
#endif
  values[threadIdx.x] = tile[63 - threadIdx.x];
}

int main() {
  reverse<<<1, 64>>>(on_device(64));
  cudaDeviceSynchronize();
}
