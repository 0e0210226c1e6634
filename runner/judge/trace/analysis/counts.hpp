// What a kernel's requests cost. The counts follow from the addresses alone, so they are the same
// on every GPU.
#pragma once

#include <vector>

#include "judge/trace/log.hpp"

namespace warpbook::trace {

inline constexpr unsigned sector_bytes = 32;
inline constexpr unsigned bank_bytes = 4;
inline constexpr unsigned banks = 32;

struct Cost {
  std::uint64_t requests = 0;
  std::uint64_t lanes = 0;
  std::uint64_t bytes = 0;
  std::uint64_t sectors = 0;         // In global memory.
  std::uint64_t fewest_sectors = 0;  // If each request's bytes lay side by side.
  std::uint64_t conflicts = 0;       // In shared memory: the passes beyond the first.

  void add(const Cost& other);
};

Cost cost_of(const Request& access);

// One kind of access to one kind of memory, on one line.
struct LineCost {
  SourceLine where;
  Kind kind;
  bool is_shared;
  Cost cost{};
  Time worst = 0;  // The request that cost most.
};

// In the order of the lines.
std::vector<LineCost> costs_of(const Kernel& kernel);

}  // namespace warpbook::trace
