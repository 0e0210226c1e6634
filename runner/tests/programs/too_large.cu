// Try: RIGHT not_run
#include "program.cuh"

__global__ void fill(int* values) { values[(blockIdx.x * blockDim.x) + threadIdx.x] = 1; }

int main() {
  constexpr unsigned blocks = 80'000;
  int* values = on_device(std::size_t{blocks} * 256);
  fill<<<blocks, 256>>>(values);
  return unless_equal(values, 1);
}
