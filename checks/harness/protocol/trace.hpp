// What the answer asked of CUDA during one call, as plain data. The subject records it, so a trace
// explains a result and never stands in for one.
#pragma once

#include <driver_types.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace harness {

// Return addresses, innermost first, as offsets into the program. The runner makes a line of them.
using CallSite = std::vector<std::uintptr_t>;
inline constexpr std::size_t most_frames = 16;

struct Extent {
  std::size_t x = 1;
  std::size_t y = 1;
  std::size_t z = 1;

  [[nodiscard]] std::size_t count() const { return x * y * z; }
};

struct Region {
  std::uintptr_t address = 0;
  std::size_t bytes = 0;

  [[nodiscard]] bool contains(std::uintptr_t other) const { return other - address < bytes; }
};

// A word among a kernel's arguments that is the address of ordinary host memory.
struct HostPointer {
  std::size_t argument = 0;  // Counted from 1.
  std::uintptr_t address = 0;
  bool inside_struct = false;  // Then it may be no more than stale padding.
};

struct Launch {
  std::string kernel{};  // Demangled, without parameters. Empty if the driver cannot tell.
  Extent grid{};
  Extent block{};
  std::size_t shared_bytes = 0;  // The dynamic part.
  int registers = 0;             // For each thread.
  int max_block = 0;             // The largest block that those registers allow.
  std::size_t local_bytes = 0;   // For each thread.
  cudaStream_t stream = nullptr;
  bool is_graph = false;  // A whole graph, so there is no shape.
  std::vector<HostPointer> host_pointers{};
  cudaError_t status = cudaSuccess;
  CallSite site{};
  std::size_t order = 0;  // Its place among the call's launches, copies and waits.

  [[nodiscard]] std::size_t threads() const { return grid.count() * block.count(); }
};

struct Copy {
  std::uintptr_t to = 0;
  std::uintptr_t from = 0;
  std::size_t bytes = 0;
  bool to_device = false;  // Where the pointers really lead, whatever direction was named.
  bool from_device = false;
  CallSite site{};
  bool is_async = false;
  cudaStream_t stream = nullptr;
  std::size_t order = 0;
};

// A call that synchronizes.
struct Wait {
  enum class Kind : std::uint8_t { device, stream, event };

  std::size_t order = 0;
  cudaStream_t stream = nullptr;
  Kind kind = Kind::device;
};

struct Fill {
  Region region{};
  int value = 0;
  CallSite site{};
};

struct Allocation {
  Region region{};
  bool host_visible = false;  // Pinned or managed.
  CallSite site{};
  bool is_pinned = false;
};

// Any call but a launch that returned an error.
struct FailedCall {
  std::string function{};
  cudaError_t status = cudaSuccess;
  std::size_t bytes = 0;  // What it was asked to copy, fill or allocate.
  std::size_t room = 0;   // If those bytes overrun an allocation or a symbol, the bytes it has.
  CallSite site{};
};

struct Trace {
  std::vector<Launch> launches{};
  std::vector<Copy> copies{};
  std::vector<Fill> fills{};
  std::vector<Allocation> allocations{};
  std::vector<FailedCall> failures{};
  std::vector<Wait> waited{};
  std::size_t frees = 0;
  std::size_t peak_bytes = 0;  // The most device memory that this call's allocations held at once.
  std::ptrdiff_t events_left = 0;  // Those created, less those destroyed.
  bool reset_device = false;
  std::vector<cudaError_t> errors_read{};  // With cudaGetLastError or cudaPeekAtLastError.
};

// False if it has a launch that CUDA would never have accepted, such as one with no threads.
bool is_possible(const Trace& trace);

// For encoding.hpp.
inline auto fields(HostPointer& it) { return std::tie(it.argument, it.address, it.inside_struct); }
inline auto fields(Launch& it) {
  return std::tie(it.kernel, it.grid, it.block, it.shared_bytes, it.registers, it.max_block,
                  it.local_bytes, it.stream, it.is_graph, it.host_pointers, it.status, it.site,
                  it.order);
}
inline auto fields(Copy& it) {
  return std::tie(it.to, it.from, it.bytes, it.to_device, it.from_device, it.site, it.is_async,
                  it.stream, it.order);
}
inline auto fields(Fill& it) { return std::tie(it.region, it.value, it.site); }
inline auto fields(Allocation& it) {
  return std::tie(it.region, it.host_visible, it.site, it.is_pinned);
}
inline auto fields(FailedCall& it) {
  return std::tie(it.function, it.status, it.bytes, it.room, it.site);
}
inline auto fields(Trace& it) {
  return std::tie(it.launches, it.copies, it.fills, it.allocations, it.failures, it.waited,
                  it.frees, it.peak_bytes, it.events_left, it.reset_device, it.errors_read);
}

}  // namespace harness
