#include "harness/referee/gpu_memory.hpp"

#include <algorithm>
#include <utility>

namespace harness {
namespace {

std::size_t counted_bytes = 0;
std::size_t peak_bytes = 0;

}  // namespace

std::shared_ptr<void> count_gpu_memory(std::size_t bytes) {
  counted_bytes += bytes;
  peak_bytes = std::max(peak_bytes, counted_bytes);
  return {nullptr, [bytes](void* /*nothing*/) { counted_bytes -= bytes; }};
}

std::size_t take_peak_gpu_memory() { return std::exchange(peak_bytes, counted_bytes); }

}  // namespace harness
