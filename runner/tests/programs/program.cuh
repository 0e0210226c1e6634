// What the programs in this folder share. tools/try-diagnose gives each to `warpbook diagnose`. Its
// `// Try:` lines have a macro to define, and the leading finding that it must then get.
#pragma once

#include <cstddef>

// Zeroed, and never freed.
template <typename T = int>
T* on_device(std::size_t count) {
  T* memory = nullptr;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  cudaDeviceSynchronize();
  return memory;
}

// For main() to return.
inline int unless_equal(const int* value, int expected) {
  int found = 0;
  cudaMemcpy(&found, value, sizeof found, cudaMemcpyDeviceToHost);
  return found == expected ? 0 : 1;
}
