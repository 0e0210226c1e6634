// Collects the answer's CUDA calls. The judge links with --wrap for each function in wraps.txt,
// which sends its callers to a __wrap_ function in this folder and leaves the original as __real_.
//
// The answer must find CUDA's error state as it would have without us. A call that succeeds leaves
// that state alone, so the wrappers add only calls that succeed, or that fail as the answer's will.
#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "harness/protocol/services.hpp"

namespace harness {

class Recorder {
 public:
  void start(const CallSetup& setup);
  Trace stop();

  [[nodiscard]] bool is_recording() const { return recording_; }
  [[nodiscard]] const CallSetup& setup() const { return setup_; }
  [[nodiscard]] bool is_timing() const { return setup_.stage == Stage::time; }

  // The word to leave in a place for this call: junk if `poisoned`, and else zero. Nothing under a
  // sanitizer, which poison would blind, or while tracing or timing.
  [[nodiscard]] std::optional<std::uint32_t> filler(bool poisoned) const;

  void add(Launch launch);
  void add(Copy copy);
  void add(Fill fill);
  void add(const Allocation& allocation);
  void add(FailedCall failure);
  void add(Wait wait);
  void add_free(const void* pointer);
  void add_events(int change);
  void add_reset();
  void add_error_read(cudaError_t status);
  // A place among the launches, copies and waits, for a call that an exercise's caller watches.
  std::size_t take_order();

  // Notes that `stream` has just been given a delayed kernel.
  void watch_stream(cudaStream_t stream);
  // Whether one of those kernels has yet to finish.
  bool launches_are_pending();

  [[nodiscard]] std::size_t launch_count();
  [[nodiscard]] std::vector<Allocation> unfreed();
  // The bytes from `pointer` to the end of the answer's allocation that holds it.
  [[nodiscard]] std::optional<std::size_t> room_at(const void* pointer);
  // Takes no lock, so that a signal handler can ask.
  [[nodiscard]] bool owns_device_memory_at(std::uintptr_t address) const;

 private:
  friend class Interception;

  // Tells the referee at once, in case the answer reacts to the error by ending the process.
  void send_first_error(cudaError_t status);

  std::atomic<bool> recording_ = false;
  std::mutex mutex_;  // An answer may use threads.
  CallSetup setup_;
  Trace trace_;
  bool sent_error_ = false;
  std::size_t next_order_ = 0;
  std::map<std::uintptr_t, Allocation> unfreed_;
  std::map<std::uintptr_t, std::size_t> held_;  // The device memory of this call, in bytes.
  std::vector<cudaEvent_t> launch_ends_;
};

Recorder& recorder();

// Lives for the length of a wrapper. It is true if the answer made the call, and false if the
// harness did, also from within another wrapper.
class Interception {
 public:
  Interception();
  ~Interception();
  Interception(const Interception&) = delete;
  Interception(Interception&&) = delete;
  Interception& operator=(const Interception&) = delete;
  Interception& operator=(Interception&&) = delete;

  explicit operator bool() const { return by_answer_; }

 private:
  bool by_answer_;
};

}  // namespace harness
