#include "harness/subject/intercept/recorder.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "harness/driver.hpp"
#include "harness/subject/connection.hpp"

namespace harness {

using namespace protocol;

namespace {

thread_local bool inside_wrapper = false;

// A loop that allocates for ever would fill the GPU for everyone until its time is up.
void stop_if_runaway(const std::map<std::uintptr_t, Allocation>& unfreed,
                     const Allocation& latest) {
  constexpr std::size_t most_allocations = 32;
  constexpr std::size_t most_bytes = std::size_t{8} << 30U;
  if (unfreed.size() < most_allocations) {
    return;
  }
  std::size_t bytes = 0;
  for (const auto& [address, allocation] : unfreed) {
    bytes += allocation.region.bytes;
  }
  if (bytes > most_bytes) {
    send(Message::runaway, Runaway{unfreed.size(), latest.site});
    std::_Exit(EXIT_FAILURE);
  }
}

}  // namespace

Recorder& recorder() {
  // Never destroyed: the answer's static objects may call CUDA while the process exits.
  static auto* const instance = new Recorder;
  return *instance;
}

Interception::Interception() : by_answer_{recorder().recording_ && !inside_wrapper} {
  inside_wrapper = inside_wrapper || by_answer_;
}

Interception::~Interception() { inside_wrapper = inside_wrapper && !by_answer_; }

void Recorder::start(const CallSetup& setup) {
  for (cudaEvent_t end : std::exchange(launch_ends_, {})) {
    cudaEventDestroy(end);
  }
  if (setup.forgets_allocations) {
    unfreed_.clear();
  }
  setup_ = setup;
  trace_ = {};
  sent_error_ = false;
  next_order_ = 0;
  held_.clear();
  recording_ = true;
}

Trace Recorder::stop() {
  recording_ = false;
  const std::scoped_lock lock{mutex_};
  return std::move(trace_);
}

std::optional<std::uint32_t> Recorder::filler(bool poisoned) const {
  if (setup_.stage != Stage::run) {
    return std::nullopt;
  }
  return poisoned ? poison_in_turn[setup_.turn % poison_in_turn.size()] : 0;
}

void Recorder::send_first_error(cudaError_t status) {
  if (setup_.options.forbid_errors && !std::exchange(sent_error_, true)) {
    send(Message::cuda_error, CudaError{status, trace_});
  }
}

void Recorder::add(Launch launch) {
  const std::scoped_lock lock{mutex_};
  const cudaError_t status = launch.status;
  launch.order = next_order_++;
  trace_.launches.push_back(std::move(launch));
  if (status != cudaSuccess) {
    send_first_error(status);
  }
}

void Recorder::add(FailedCall failure) {
  const std::scoped_lock lock{mutex_};
  const cudaError_t status = failure.status;
  trace_.failures.push_back(std::move(failure));
  if (status != cudaErrorMemoryAllocation) {
    send_first_error(status);
  }
}

void Recorder::add(Copy copy) {
  const std::scoped_lock lock{mutex_};
  copy.order = next_order_++;
  trace_.copies.push_back(std::move(copy));
}

void Recorder::add(Fill fill) {
  const std::scoped_lock lock{mutex_};
  trace_.fills.push_back(std::move(fill));
}

void Recorder::add(const Allocation& allocation) {
  const std::scoped_lock lock{mutex_};
  trace_.allocations.push_back(allocation);
  unfreed_[allocation.region.address] = allocation;
  stop_if_runaway(unfreed_, allocation);
  if (!allocation.is_pinned) {
    held_[allocation.region.address] = allocation.region.bytes;
    std::size_t bytes = 0;
    for (const auto& [address, size] : held_) {
      bytes += size;
    }
    trace_.peak_bytes = std::max(trace_.peak_bytes, bytes);
  }
}

void Recorder::add_free(const void* pointer) {
  const std::scoped_lock lock{mutex_};
  trace_.frees += pointer == nullptr ? 0 : 1;
  unfreed_.erase(reinterpret_cast<std::uintptr_t>(pointer));
  held_.erase(reinterpret_cast<std::uintptr_t>(pointer));
}

void Recorder::add(Wait wait) {
  const std::scoped_lock lock{mutex_};
  wait.order = next_order_++;
  trace_.waited.push_back(wait);
}

void Recorder::add_events(int change) {
  const std::scoped_lock lock{mutex_};
  trace_.events_left += change;
}

void Recorder::add_reset() {
  const std::scoped_lock lock{mutex_};
  trace_.reset_device = true;
}

void Recorder::add_error_read(cudaError_t status) {
  const std::scoped_lock lock{mutex_};
  if (std::ranges::count(trace_.errors_read, status) == 0) {
    trace_.errors_read.push_back(status);
  }
}

std::size_t Recorder::take_order() {
  const std::scoped_lock lock{mutex_};
  return next_order_++;
}

void Recorder::watch_stream(cudaStream_t stream) {
  // An event outlives its stream, which the answer may destroy before it returns.
  cudaEvent_t end = nullptr;
  if (cudaEventCreateWithFlags(&end, cudaEventDisableTiming) == cudaSuccess) {
    cudaEventRecord(end, stream);
    const std::scoped_lock lock{mutex_};
    launch_ends_.push_back(end);
  }
}

bool Recorder::launches_are_pending() {
  const std::scoped_lock lock{mutex_};
  // Through the driver, since the runtime may keep "not ready" as its last error.
  return std::ranges::any_of(launch_ends_, [](cudaEvent_t end) {
    return driver_status("cuEventQuery", end) == CUDA_ERROR_NOT_READY;
  });
}

std::size_t Recorder::launch_count() {
  const std::scoped_lock lock{mutex_};
  return trace_.launches.size();
}

std::vector<Allocation> Recorder::unfreed() {
  const std::scoped_lock lock{mutex_};
  std::vector<Allocation> allocations;
  allocations.reserve(unfreed_.size());
  for (const auto& [address, allocation] : unfreed_) {
    allocations.push_back(allocation);
  }
  return allocations;
}

std::optional<std::size_t> Recorder::room_at(const void* pointer) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const std::scoped_lock lock{mutex_};
  for (const auto& [start, allocation] : unfreed_) {
    if (allocation.region.contains(address)) {
      return start + allocation.region.bytes - address;
    }
  }
  return std::nullopt;
}

bool Recorder::owns_device_memory_at(std::uintptr_t address) const {
  return std::ranges::any_of(unfreed_, [&](const auto& entry) {
    return !entry.second.host_visible && entry.second.region.contains(address);
  });
}

}  // namespace harness
