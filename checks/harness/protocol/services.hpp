// The functions that every subject offers besides the answer's own. The referee calls them with
// remote<>, and subject/services.cpp defines them.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "harness/protocol/poison_words.hpp"
#include "harness/protocol/trace.hpp"

namespace harness {

enum class Stage : std::uint8_t { run, sanitize, trace, time };

enum class Memory : std::uint8_t {
  device,
  host,    // Ordinary host memory, which a kernel must not be given.
  pinned,  // Host memory that both sides may use through the same pointer.
};

struct CallOptions {
  // Right values count only if a kernel made them. Turn off where a copy or the host may.
  bool needs_kernel = true;
  // A refused launch, copy or free fails the answer. Turn off where the exercise provokes errors.
  bool forbid_errors = true;
  // Holds each launch back for 50 ms on its stream, so that an answer that does not wait is sure to
  // be too early.
  bool delay_kernels = false;
  // Launches report success and do nothing. See Result::expect_missing. Tag the case `large`, since
  // a right answer then copies memory that nothing wrote, which a sanitizer would report.
  bool mute_kernels = false;
  // The subject waits for the whole device after each function, before it replies. race() sets it.
  bool waits_for_gpu = false;
};

// One of the check's buffers.
struct LentBuffer {
  Region region{};
  Memory memory{};
  std::string name{};
  std::size_t element_bytes = 1;
};
inline auto fields(LentBuffer& it) {
  return std::tie(it.region, it.memory, it.name, it.element_bytes);
}

// How the subject is to watch one call().
struct CallSetup {
  Stage stage = Stage::run;
  CallOptions options{};
  Poisoned poisoned{};
  std::size_t turn = 0;             // Picks the word from poison_in_turn.
  bool is_under_tool = false;       // In a debugger or a profiler.
  bool forgets_allocations = true;  // Those from earlier calls no longer count as leaks.
  std::vector<LentBuffer> buffers{};
  std::string label{};  // For the trace stage's log: the case, a line feed and the input.
};
inline auto fields(CallSetup& it) {
  return std::tie(it.stage, it.options, it.poisoned, it.turn, it.is_under_tool,
                  it.forgets_allocations, it.buffers, it.label);
}

// What the subject says happened in it.
struct CallRecord {
  Trace trace{};
  std::vector<Allocation> unfreed{};
  bool gpu_was_busy = false;         // When the answer returned.
  cudaError_t status = cudaSuccess;  // Of waiting for the device afterwards.
  // The index of a buffer in host memory that changed during that wait.
  std::optional<std::size_t> late_buffer{};
  // With `waits_for_gpu`: the time between CUDA events around the answer, on the default stream.
  std::uint64_t nanoseconds = 0;
};
inline auto fields(CallRecord& it) {
  return std::tie(it.trace, it.unfreed, it.gpu_was_busy, it.status, it.late_buffer, it.nanoseconds);
}

// What a CUDA call made, if it succeeded.
template <typename T>
struct Created {
  cudaError_t status = cudaSuccess;
  T handle{};
};

namespace service {

cudaError_t start_cuda();
cudaError_t synchronize();

// Between these two, every CUDA call in the subject counts as the answer's.
cudaError_t begin_call(const CallSetup& setup);
CallRecord end_call();

Created<void*> allocate(Memory where, std::size_t bytes);
void release(Memory where, void* memory);
// From and to the start of channel.hpp's window.
cudaError_t write(Memory where, void* to, std::size_t bytes);
cudaError_t read(Memory where, const void* from, std::size_t bytes);
bool gpu_can_reach(const void* pointer);

// Maps device memory that the referee has allocated.
Created<void*> map(cudaIpcMemHandle_t handle);
void unmap(void* memory);

// It neither waits for the default stream nor holds it up.
Created<cudaStream_t> create_stream();
void destroy_stream(cudaStream_t stream);
// Queues a kernel that keeps `stream` busy for that long.
void delay(std::uint64_t nanoseconds, cudaStream_t stream);

}  // namespace service
}  // namespace harness
