// The services that begin and end a call().
#include "harness/subject/watch.hpp"

#include <string>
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

void note_return() {
  if (!recorder().is_recording()) {
    return;
  }
  if (recorder().setup().options.waits_for_gpu) {
    cudaDeviceSynchronize();  // end_call() reports an error.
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
