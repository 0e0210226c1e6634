// All of this goes through the driver API, which leaves the answer's cudaGetLastError alone.
#include "harness/subject/trace/kernels.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <string>
#include <thread>
#include <utility>

#include "harness/driver.hpp"
#include "harness/subject/intercept/kernel_facts.hpp"
#include "harness/subject/trace/log_file.hpp"

namespace harness::tracing {
namespace {

using access_log::DeviceLog;
using access_log::Slot;
using access_log::ThreadState;

// The first call that failed, for the learner's message.
std::string failure;

template <typename... Arguments>
bool attempt(const char* name, Arguments... arguments) {
  const CUresult status = driver_status(name, arguments...);
  if (status != CUDA_SUCCESS && failure.empty()) {
    const char* error = "an error";
    driver("cuGetErrorName", status, &error);
    failure = std::string{name} + " returned " + error;
  }
  return status == CUDA_SUCCESS;
}

// The log in device memory. It is allocated at the first launch, and used for all.
class Recording {
 public:
  // One allocation, which begins with zeros. A small one would lie among the answer's own, and
  // change what a kernel finds past the end of an array.
  Recording() {
    constexpr std::size_t gap = std::size_t{2} << 20U;
    constexpr std::size_t states_at = gap + sizeof(DeviceLog);
    constexpr std::size_t slots_at = states_at + (access_log::thread_states * sizeof(ThreadState));
    constexpr std::size_t longest_request = 33 * sizeof(Slot);
    std::byte* memory = nullptr;
    is_allocated_ =
        attempt("cuMemAlloc_v2", &memory, slots_at + access_log::most_bytes + longest_request) &&
        attempt("cuMemsetD8_v2", memory, 0, slots_at) &&
        attempt("cuStreamCreate", &stream_, CU_STREAM_NON_BLOCKING);
    if (is_allocated_) {
      log_ = reinterpret_cast<DeviceLog*>(memory + gap);
      start_.threads = reinterpret_cast<ThreadState*>(memory + states_at);
      start_.slots = reinterpret_cast<Slot*>(memory + slots_at);
    }
  }

  // `variables` are the `warpbook_log` of each module that the launch may run.
  bool start(const std::set<CUdeviceptr>& variables) {
    start_.capacity = bytes_left() / sizeof(Slot);
    return is_allocated_ && attempt("cuCtxSynchronize") &&
           attempt("cuMemcpyHtoD_v2", log_, &start_, sizeof start_) && set(variables, log_);
  }

  static bool set(const std::set<CUdeviceptr>& variables, const DeviceLog* log) {
    const auto set_one = [&](CUdeviceptr variable) {
      return attempt("cuMemcpyHtoD_v2", variable, &log, sizeof(CUdeviceptr));
    };
    return std::ranges::all_of(variables, set_one) && attempt("cuCtxSynchronize");
  }

  // These two also work while a kernel is running.
  [[nodiscard]] std::optional<std::uint64_t> slots_used() const {
    DeviceLog now{};
    return read(&now, log_, sizeof now) ? std::optional{std::uint64_t{now.used}} : std::nullopt;
  }

  // A full log ends with part of a request, which the reader drops.
  [[nodiscard]] std::optional<std::string> contents() const {
    const auto used = slots_used();
    std::string bytes(std::min(used.value_or(0), start_.capacity) * sizeof(Slot), '\0');
    return used && read(bytes.data(), start_.slots, bytes.size()) ? std::optional{std::move(bytes)}
                                                                  : std::nullopt;
  }

 private:
  bool read(void* to, const void* from, std::size_t bytes) const {
    return bytes == 0 || (attempt("cuMemcpyDtoHAsync_v2", to, from, bytes, stream_) &&
                          attempt("cuStreamSynchronize", stream_));
  }

  DeviceLog* log_ = nullptr;
  DeviceLog start_{};
  CUstream stream_ = nullptr;
  bool is_allocated_ = false;
};

// Zero for a kernel that was not built with the recorder, such as one of the check's.
CUdeviceptr log_variable_of(CUfunction function) {
  CUmodule module = nullptr;
  CUdeviceptr variable = 0;
  std::size_t bytes = 0;
  const bool found = function != nullptr && driver("cuFuncGetModule", &module, function) &&
                     driver("cuModuleGetGlobal_v2", &variable, &bytes, module, "warpbook_log");
  return found ? variable : 0;
}

// If the kernel records nothing for a while, its threads may be waiting for each other. What they
// did until then is saved, since the process will be killed at its time limit.
void wait_for_kernel(const Recording& recording, Entry entry, cudaStream_t stream) {
  using namespace std::chrono_literals;
  auto next_look = std::chrono::steady_clock::now() + 1s;
  std::optional<std::uint64_t> used_before;
  while (driver_status("cuStreamQuery", stream) == CUDA_ERROR_NOT_READY) {
    std::this_thread::sleep_for(50us);
    if (std::chrono::steady_clock::now() < next_look) {
      continue;
    }
    next_look += 1s;
    const auto used = recording.slots_used();
    if (used == std::exchange(used_before, used)) {
      entry.op = Op::stalled_kernel;
      write(entry, recording.contents().value_or(""));
      return;
    }
  }
}

}  // namespace

cudaError_t launch(const Launch& launch, const void* kernel,
                   const std::function<cudaError_t()>& real) {
  // Not log_mutex(), which a stream's callback may need while this waits for the device.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock{one_at_a_time};
  static std::set<CUdeviceptr> known_variables;
  CUfunction function = resolve_kernel(kernel);
  const CUdeviceptr variable = log_variable_of(function);
  if (variable != 0) {
    known_variables.insert(variable);
  }
  if (is_capturing(launch.stream)) {
    return real();
  }
  Entry entry = entry_for(Op::kernel, launch.stream);
  entry.call_site = {};
  std::ranges::copy(launch.site, entry.call_site.begin());
  if (variable == 0 && !launch.is_graph) {
    const char* name = "";
    driver("cuFuncGetName", &name, function);
    const cudaError_t status = real();
    entry.op = Op::untraced_kernel;
    if (status == cudaSuccess) {
      write(entry, name);
    }
    return status;
  }

  static Recording recording;
  const std::set<CUdeviceptr> variables = launch.is_graph ? known_variables : std::set{variable};
  const bool has_started = recording.start(variables);
  const cudaError_t status = real();
  if (has_started && status == cudaSuccess) {
    wait_for_kernel(recording, entry, launch.stream);
  }
  const bool has_ended = has_started && attempt("cuCtxSynchronize");
  const auto contents = has_ended ? recording.contents() : std::nullopt;
  if (!contents || !Recording::set(variables, nullptr)) {
    write({Op::lost_kernel}, failure);
  } else if (status == cudaSuccess) {
    write(entry, *contents);
  } else if (status == cudaErrorLaunchOutOfResources ||
             status == cudaErrorCooperativeLaunchTooLarge) {
    write({Op::lost_kernel},
          "with the recorder in it, the kernel has too many registers for its launch");
  }
  return status;
}

}  // namespace harness::tracing
