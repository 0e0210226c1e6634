// Counts the GPU memory that a case takes. `warpbook verify` holds it to what a small GPU has.
#pragma once

#include <cstddef>
#include <memory>

namespace harness {

// Those bytes count for as long as the result, or a copy of it, lives.
[[nodiscard]] std::shared_ptr<void> count_gpu_memory(std::size_t bytes);

// The most that was counted at once since the last call.
std::size_t take_peak_gpu_memory();

}  // namespace harness
