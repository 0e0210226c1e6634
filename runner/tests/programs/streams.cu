// Try: RIGHT passed
// Try: GRAPH passed
// Try: NO_EVENT stream-race
// Try: NO_WAIT host-race
// Try: LARGE_BLOCK block-too-large
// Try: LARGE_COPY copy-too-large
#include <cstdio>

#include "program.cuh"

__global__ void increment(int* values) { values[threadIdx.x] += 1; }

int main() {
  int* values = on_device(32);
  int* result = nullptr;
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
  cudaEvent_t done = nullptr;
  cudaMallocHost(&result, sizeof(int));
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&done);

  // A failure that the program handles is no finding.
  if (void* all = nullptr; cudaMalloc(&all, std::size_t{1} << 60U) != cudaSuccess) {
    std::puts("That was too much to ask.");
  }
#ifdef GRAPH
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t launchable = nullptr;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  increment<<<1, 32, 0, first>>>(values);
  increment<<<1, 16, 0, first>>>(values + 1);
  cudaStreamEndCapture(first, &graph);
  cudaGraphInstantiate(&launchable, graph);
  cudaGraphLaunch(launchable, first);
#elif defined(LARGE_BLOCK)
  increment<<<1, 2048, 0, first>>>(values);
#elif defined(LARGE_COPY)
  cudaMemset(values, 0, std::size_t{1} << 30U);
#endif
  increment<<<1, 32, 0, first>>>(values);
  cudaEventRecord(done, first);
#ifndef NO_EVENT
  cudaStreamWaitEvent(second, done);
#endif
  cudaMemcpyAsync(result, values, sizeof(int), cudaMemcpyDeviceToHost, second);
#ifndef NO_WAIT
  cudaStreamSynchronize(second);
#endif
  std::printf("%d\n", *result);
}
