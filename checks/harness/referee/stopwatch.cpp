#include "harness/referee/stopwatch.hpp"

#include <chrono>
#include <memory>

namespace harness {
namespace {

std::size_t cache_bytes() {
  int bytes = 0;
  own_call(cudaDeviceGetAttribute(&bytes, cudaDevAttrL2CacheSize, 0), "reading the size of L2");
  return static_cast<std::size_t>(bytes);
}

std::shared_ptr<CUevent_st> make_event() {
  cudaEvent_t event = nullptr;
  own_call(cudaEventCreate(&event), "creating an event");
  return {event, cudaEventDestroy};
}

}  // namespace

Stopwatch::Stopwatch() : filler_{"filler", 2 * cache_bytes()} {}

// Writing twice the cache's size pushes everything else out of it.
void Stopwatch::flush_cache() const {
  own_call(cudaMemset(filler_.data(), 0, filler_.size()), "clearing the cache");
  own_call(cudaDeviceSynchronize(), "clearing the cache");
}

double Stopwatch::time_remote(const std::function<void()>& work) const {
  const auto start = std::chrono::steady_clock::now();
  BulkBytes::hand_over_all();
  flush_cache();
  work();
  BulkBytes::take_back_all();
  own_call(cudaDeviceSynchronize(), "taking back the outputs");
  return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
      .count();
}

double Stopwatch::time_own(const std::function<void()>& work) const {
  const auto start = make_event();
  const auto stop = make_event();
  flush_cache();
  cudaEventRecord(start.get());
  work();
  own_call(cudaDeviceSynchronize(), "waiting for the GPU");  // As for an answer.
  cudaEventRecord(stop.get());
  float milliseconds = 0;
  own_call(cudaEventSynchronize(stop.get()), "reading the clock");
  own_call(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()), "reading the clock");
  return milliseconds;
}

}  // namespace harness
