// Wrappers for allocating, freeing, copying and filling.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <optional>

#include "harness/subject/call_site.hpp"
#include "harness/subject/intercept/recorder.hpp"
#include "harness/subject/poison.hpp"
#include "harness/subject/trace/log_file.hpp"

namespace harness {
namespace {

using tracing::Rows;

enum class Kind : std::uint8_t { device, managed, pinned };

std::uintptr_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

// Walking the stack takes microseconds, which a timed call should not be charged for.
CallSite site() { return recorder().is_timing() ? CallSite{} : call_site(); }

bool is_device_memory(const void* pointer) {
  cudaPointerAttributes attributes{};
  return cudaPointerGetAttributes(&attributes, pointer) == cudaSuccess &&
         attributes.type == cudaMemoryTypeDevice;
}

// Records a failure, and says whether there was none.
bool succeeded(const char* function, cudaError_t status, std::size_t bytes = 0,
               std::optional<std::size_t> room = std::nullopt) {
  if (status != cudaSuccess) {
    recorder().add(FailedCall{function, status, bytes, room && *room < bytes ? *room : 0, site()});
  }
  return status == cudaSuccess;
}

// With a stream, the memory is poisoned in that stream's order. Otherwise it is poisoned before
// this returns, on a stream of our own, since waiting for one of the answer's could hide a missing
// wait.
void poison_allocation(void* memory, std::size_t bytes, std::optional<cudaStream_t> stream) {
  const auto word = recorder().filler(recorder().setup().poisoned.allocations);
  if (!word) {
    return;
  }
  if (stream) {
    poison_memory(memory, bytes, *word, *stream);
    return;
  }
  static cudaStream_t own_stream = [] {
    cudaStream_t created = nullptr;
    cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking);
    return created;
  }();
  poison_memory(memory, bytes, *word, own_stream);
  cudaStreamSynchronize(own_stream);
}

cudaError_t note_allocation(const char* function, cudaError_t status, void* const* memory,
                            std::size_t bytes, Kind kind,
                            std::optional<cudaStream_t> stream = std::nullopt) {
  if (const Interception by_answer; by_answer && succeeded(function, status, bytes) && bytes > 0) {
    recorder().add(Allocation{
        {address_of(*memory), bytes}, kind != Kind::device, site(), kind == Kind::pinned});
    tracing::note_allocation(*memory, bytes, kind != Kind::device);
    // Touching managed memory commits it, and a runaway request could then exhaust the machine.
    constexpr std::size_t most_managed_bytes = std::size_t{1} << 28U;
    poison_allocation(*memory, kind == Kind::managed ? std::min(bytes, most_managed_bytes) : bytes,
                      stream);
  }
  return status;
}

template <typename RealFree>
cudaError_t intercept_free(const char* function, void* memory, const RealFree& real,
                           bool waits_for_device = true) {
  const Interception by_answer;
  if (!by_answer) {
    return real();
  }
  // Under a sanitizer the check's buffers have no guard band in front, so CUDA would free them.
  const bool is_ours = std::ranges::any_of(recorder().setup().buffers, [&](const LentBuffer& lent) {
    return memory != nullptr && lent.region.address == address_of(memory);
  });
  const cudaError_t status = is_ours ? cudaErrorInvalidValue : real();
  if (succeeded(function, status)) {
    recorder().add_free(memory);
    if (waits_for_device && memory != nullptr) {
      tracing::note(tracing::Op::sync_device);
    }
  }
  return status;
}

struct Shape {
  std::size_t width;
  std::size_t height = 1;
  std::size_t to_pitch = 0;
  std::size_t from_pitch = 0;
};

cudaError_t note_copy(const char* function, cudaError_t status, const void* to, const void* from,
                      const Shape& shape, std::optional<cudaStream_t> stream = std::nullopt) {
  if (const Interception by_answer; by_answer) {
    const std::size_t bytes = shape.width * shape.height;
    const std::size_t room =
        std::min(recorder().room_at(to).value_or(bytes), recorder().room_at(from).value_or(bytes));
    if (succeeded(function, status, bytes, room)) {
      recorder().add(Copy{address_of(to), address_of(from), bytes, is_device_memory(to),
                          is_device_memory(from), site(), stream.has_value(),
                          stream.value_or(nullptr)});
      tracing::note_copy({address_of(to), shape.width, shape.to_pitch, shape.height},
                         {address_of(from), shape.width, shape.from_pitch, shape.height}, stream);
    }
  }
  return status;
}

// The symbol's side of `copy` has the address 0.
void trace_symbol_copy(const void* symbol, std::size_t offset, const Copy& copy,
                       std::optional<cudaStream_t> stream) {
  void* variable = nullptr;
  if (tracing::is_on() && cudaGetSymbolAddress(&variable, symbol) == cudaSuccess) {
    const auto side = [&](std::uintptr_t address) {
      return Rows{address == 0 ? address_of(variable) + offset : address, copy.bytes};
    };
    tracing::note_copy(side(copy.to), side(copy.from), stream);
  }
}

cudaError_t note_symbol_copy(const char* function, cudaError_t status, const void* symbol,
                             std::size_t offset, const Copy& copy,
                             std::optional<cudaStream_t> stream = std::nullopt) {
  if (const Interception by_answer; by_answer) {
    std::size_t size = 0;
    // Only an invalid value can mean an overrun, and then the symbol itself is known to be good.
    const bool sized = status == cudaErrorInvalidValue &&
                       cudaGetSymbolSize(&size, symbol) == cudaSuccess && offset < size;
    if (succeeded(function, status, copy.bytes, sized ? size - offset : copy.bytes)) {
      Copy made = copy;
      made.site = site();
      made.is_async = stream.has_value();
      made.stream = stream.value_or(nullptr);
      recorder().add(made);
      trace_symbol_copy(symbol, offset, copy, stream);
    }
  }
  return status;
}

Copy to_symbol(const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return {0, address_of(from), bytes, true, kind == cudaMemcpyDeviceToDevice};
}

Copy from_symbol(const void* to, std::size_t bytes, cudaMemcpyKind kind) {
  return {address_of(to), 0, bytes, kind == cudaMemcpyDeviceToDevice, true};
}

cudaError_t note_fill(const char* function, cudaError_t status, const void* memory, int value,
                      std::size_t bytes, std::optional<cudaStream_t> stream = std::nullopt) {
  if (const Interception by_answer;
      by_answer && succeeded(function, status, bytes, recorder().room_at(memory))) {
    recorder().add(Fill{{address_of(memory), bytes}, value, site()});
    tracing::note_copy({address_of(memory), bytes}, {}, stream);
  }
  return status;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker sets the
// names.
extern "C" {

decltype(cudaMalloc) __real_cudaMalloc;
cudaError_t __wrap_cudaMalloc(void** memory, std::size_t bytes) {
  return note_allocation("cudaMalloc", __real_cudaMalloc(memory, bytes), memory, bytes,
                         Kind::device);
}

decltype(cudaMallocPitch) __real_cudaMallocPitch;
cudaError_t __wrap_cudaMallocPitch(void** memory, std::size_t* pitch, std::size_t width,
                                   std::size_t height) {
  const cudaError_t status = __real_cudaMallocPitch(memory, pitch, width, height);
  return note_allocation("cudaMallocPitch", status, memory,
                         (status == cudaSuccess ? *pitch : width) * height, Kind::device);
}

decltype(cudaMallocManaged) __real_cudaMallocManaged;
cudaError_t __wrap_cudaMallocManaged(void** memory, std::size_t bytes, unsigned flags) {
  return note_allocation("cudaMallocManaged", __real_cudaMallocManaged(memory, bytes, flags),
                         memory, bytes, Kind::managed);
}

decltype(cudaMallocAsync) __real_cudaMallocAsync;
cudaError_t __wrap_cudaMallocAsync(void** memory, std::size_t bytes, cudaStream_t stream) {
  return note_allocation("cudaMallocAsync", __real_cudaMallocAsync(memory, bytes, stream), memory,
                         bytes, Kind::device, stream);
}

decltype(cudaMallocHost) __real_cudaMallocHost;
cudaError_t __wrap_cudaMallocHost(void** memory, std::size_t bytes) {
  return note_allocation("cudaMallocHost", __real_cudaMallocHost(memory, bytes), memory, bytes,
                         Kind::pinned);
}

decltype(cudaHostAlloc) __real_cudaHostAlloc;
cudaError_t __wrap_cudaHostAlloc(void** memory, std::size_t bytes, unsigned flags) {
  return note_allocation("cudaHostAlloc", __real_cudaHostAlloc(memory, bytes, flags), memory, bytes,
                         Kind::pinned);
}

decltype(cudaHostRegister) __real_cudaHostRegister;
cudaError_t __wrap_cudaHostRegister(void* memory, std::size_t bytes, unsigned flags) {
  const cudaError_t status = __real_cudaHostRegister(memory, bytes, flags);
  if (status == cudaSuccess) {
    tracing::note_allocation(memory, bytes, true);
  }
  return status;
}

decltype(cudaFree) __real_cudaFree;
cudaError_t __wrap_cudaFree(void* memory) {
  return intercept_free("cudaFree", memory, [&] { return __real_cudaFree(memory); });
}

decltype(cudaFreeAsync) __real_cudaFreeAsync;
cudaError_t __wrap_cudaFreeAsync(void* memory, cudaStream_t stream) {
  return intercept_free(
      "cudaFreeAsync", memory, [&] { return __real_cudaFreeAsync(memory, stream); }, false);
}

decltype(cudaFreeHost) __real_cudaFreeHost;
cudaError_t __wrap_cudaFreeHost(void* memory) {
  return intercept_free("cudaFreeHost", memory, [&] { return __real_cudaFreeHost(memory); });
}

decltype(cudaMemcpy) __real_cudaMemcpy;
cudaError_t __wrap_cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return note_copy("cudaMemcpy", __real_cudaMemcpy(to, from, bytes, kind), to, from, {bytes});
}

decltype(cudaMemcpyAsync) __real_cudaMemcpyAsync;
cudaError_t __wrap_cudaMemcpyAsync(void* to, const void* from, std::size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
  return note_copy("cudaMemcpyAsync", __real_cudaMemcpyAsync(to, from, bytes, kind, stream), to,
                   from, {bytes}, stream);
}

decltype(cudaMemcpy2D) __real_cudaMemcpy2D;
cudaError_t __wrap_cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from,
                                std::size_t from_pitch, std::size_t width, std::size_t height,
                                cudaMemcpyKind kind) {
  return note_copy("cudaMemcpy2D",
                   __real_cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind), to,
                   from, {width, height, to_pitch, from_pitch});
}

decltype(cudaMemcpy2DAsync) __real_cudaMemcpy2DAsync;
cudaError_t __wrap_cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                                     std::size_t from_pitch, std::size_t width, std::size_t height,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return note_copy(
      "cudaMemcpy2DAsync",
      __real_cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, stream), to,
      from, {width, height, to_pitch, from_pitch}, stream);
}

decltype(cudaMemcpyToSymbol) __real_cudaMemcpyToSymbol;
cudaError_t __wrap_cudaMemcpyToSymbol(const void* symbol, const void* from, std::size_t bytes,
                                      std::size_t offset, cudaMemcpyKind kind) {
  return note_symbol_copy("cudaMemcpyToSymbol",
                          __real_cudaMemcpyToSymbol(symbol, from, bytes, offset, kind), symbol,
                          offset, to_symbol(from, bytes, kind));
}

decltype(cudaMemcpyToSymbolAsync) __real_cudaMemcpyToSymbolAsync;
cudaError_t __wrap_cudaMemcpyToSymbolAsync(const void* symbol, const void* from, std::size_t bytes,
                                           std::size_t offset, cudaMemcpyKind kind,
                                           cudaStream_t stream) {
  return note_symbol_copy("cudaMemcpyToSymbolAsync",
                          __real_cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, stream),
                          symbol, offset, to_symbol(from, bytes, kind), stream);
}

decltype(cudaMemcpyFromSymbol) __real_cudaMemcpyFromSymbol;
cudaError_t __wrap_cudaMemcpyFromSymbol(void* to, const void* symbol, std::size_t bytes,
                                        std::size_t offset, cudaMemcpyKind kind) {
  return note_symbol_copy("cudaMemcpyFromSymbol",
                          __real_cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind), symbol,
                          offset, from_symbol(to, bytes, kind));
}

decltype(cudaMemcpyFromSymbolAsync) __real_cudaMemcpyFromSymbolAsync;
cudaError_t __wrap_cudaMemcpyFromSymbolAsync(void* to, const void* symbol, std::size_t bytes,
                                             std::size_t offset, cudaMemcpyKind kind,
                                             cudaStream_t stream) {
  return note_symbol_copy("cudaMemcpyFromSymbolAsync",
                          __real_cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, stream),
                          symbol, offset, from_symbol(to, bytes, kind), stream);
}

decltype(cudaMemset) __real_cudaMemset;
cudaError_t __wrap_cudaMemset(void* memory, int value, std::size_t bytes) {
  return note_fill("cudaMemset", __real_cudaMemset(memory, value, bytes), memory, value, bytes);
}

decltype(cudaMemsetAsync) __real_cudaMemsetAsync;
cudaError_t __wrap_cudaMemsetAsync(void* memory, int value, std::size_t bytes,
                                   cudaStream_t stream) {
  return note_fill("cudaMemsetAsync", __real_cudaMemsetAsync(memory, value, bytes, stream), memory,
                   value, bytes, stream);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace harness
