// Ten kernels whose sectors and bank conflicts tools/compare-profiler holds against Nsight Compute.
// Try: RIGHT passed
#include "program.cuh"

constexpr unsigned threads = 256;
constexpr unsigned blocks = 16;
constexpr std::size_t bytes = std::size_t{1} << 20U;

template <typename T, unsigned Stride, unsigned Offset = 0>
__global__ void gather(const T* in, T* out) {
  const unsigned i = (blockIdx.x * blockDim.x) + threadIdx.x;
  out[i] = in[(i * Stride) + Offset];
}

template <typename T, unsigned Stride>
__global__ void through_tile(const T* in, T* out) {
  __shared__ T tile[threads * Stride];
  const unsigned i = (blockIdx.x * blockDim.x) + threadIdx.x;
  tile[threadIdx.x * Stride] = in[i];
  __syncthreads();
  out[i] = tile[(threads - 1 - threadIdx.x) * Stride];
}

template <typename T>
void launch(void (*kernel)(const T*, T*)) {
  kernel<<<blocks, threads>>>(on_device<T>(bytes / sizeof(T)), on_device<T>(bytes / sizeof(T)));
}

int main() {
  launch(gather<float, 1>);
  launch(gather<float, 1, 1>);
  launch(gather<float, 32>);
  launch(gather<char, 3>);
  launch(gather<float4, 2>);
  launch(through_tile<float, 2>);
  launch(through_tile<float, 32>);
  launch(through_tile<float, 33>);
  launch(through_tile<double, 2>);
  launch(through_tile<float4, 2>);
  cudaDeviceSynchronize();
}
