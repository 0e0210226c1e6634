// The services that begin and end a call().
#include "harness/subject/watch.hpp"

#include <string>
#include <utility>
#include <vector>

#include "harness/driver.hpp"
#include "harness/protocol/services.hpp"
#include "harness/subject/intercept/recorder.hpp"
#include "harness/subject/poison.hpp"
#include "harness/subject/trace/log_file.hpp"

namespace harness {
namespace {

// As they were when the latest function returned.
bool gpu_was_busy = false;
std::vector<std::string> host_contents;

// Of a timed call.
struct EventClock {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  bool is_running = false;
  std::uint64_t nanoseconds = 0;
} event_clock;

void wait_and_read_clock() {
  float milliseconds = 0;
  // The wait comes first, since the work may be on any stream. end_call() reports an error.
  if (cudaDeviceSynchronize() == cudaSuccess && std::exchange(event_clock.is_running, false)) {
    cudaEventRecord(event_clock.stop);
    cudaEventSynchronize(event_clock.stop);
    cudaEventElapsedTime(&milliseconds, event_clock.start, event_clock.stop);
  }
  constexpr double nanoseconds_each = 1e6;
  event_clock.nanoseconds += static_cast<std::uint64_t>(milliseconds * nanoseconds_each);
}

std::vector<std::string> read_host_buffers() {
  std::vector<std::string> contents;
  // Nothing can change later while the clock is running, and a trace would take us for the answer.
  if (recorder().setup().options.waits_for_gpu || recorder().setup().stage == Stage::trace) {
    return contents;
  }
  for (const LentBuffer& buffer : recorder().setup().buffers) {
    const auto [address, size] = buffer.region;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the referee keeps addresses as numbers.
    const auto* bytes = reinterpret_cast<const char*>(address);
    contents.push_back(buffer.memory == Memory::device ? "" : std::string{bytes, size});
  }
  return contents;
}

}  // namespace

void note_entry() {
  event_clock.is_running = recorder().is_recording() && recorder().setup().options.waits_for_gpu;
  if (event_clock.is_running) {
    cudaEventRecord(event_clock.start);
  }
}

void note_return() {
  if (!recorder().is_recording()) {
    return;
  }
  if (recorder().setup().options.waits_for_gpu) {
    wait_and_read_clock();
  }
  gpu_was_busy = recorder().launches_are_pending();
  host_contents = read_host_buffers();
}

cudaError_t service::begin_call(const CallSetup& setup) {
  recorder().stop();  // The check may have ended its last call early.
  if (const cudaError_t status = prepare_poison(); status != cudaSuccess) {
    return status;
  }
  if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
    return status;
  }
  if (setup.options.waits_for_gpu && event_clock.start == nullptr) {
    cudaEventCreate(&event_clock.start);
    cudaEventCreate(&event_clock.stop);
  }
  event_clock.nanoseconds = 0;
  cudaGetLastError();  // The answer starts with no error on record.
  if (setup.is_under_tool) {
    driver("cuProfilerStart");  // So that a profile has the answer's kernels alone.
  }
  tracing::begin_call(setup);
  recorder().start(setup);
  return cudaSuccess;
}

CallRecord service::end_call() {
  CallRecord record{recorder().stop(), recorder().unfreed(), gpu_was_busy};
  record.nanoseconds = event_clock.nanoseconds;
  tracing::end_call();
  if (recorder().setup().is_under_tool) {
    driver("cuProfilerStop");
  }
  record.status = cudaDeviceSynchronize();
  const std::vector<std::string> now = read_host_buffers();
  for (std::size_t i = 0; i < now.size() && !record.late_buffer; ++i) {
    if (now[i] != host_contents[i]) {
      record.late_buffer = i;
    }
  }
  return record;
}

}  // namespace harness
