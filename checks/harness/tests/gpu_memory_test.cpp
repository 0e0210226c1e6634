#include "harness/referee/gpu_memory.hpp"

#include <doctest/doctest.h>

namespace harness {
namespace {

TEST_CASE("the peak of GPU memory is what was held at once") {
  take_peak_gpu_memory();
  auto kept = count_gpu_memory(100);
  count_gpu_memory(50).reset();
  count_gpu_memory(20).reset();
  CHECK(take_peak_gpu_memory() == 150);

  kept.reset();
  CHECK(take_peak_gpu_memory() == 100);
  CHECK(take_peak_gpu_memory() == 0);
}

}  // namespace
}  // namespace harness
