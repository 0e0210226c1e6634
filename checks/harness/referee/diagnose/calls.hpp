// What a trace of CUDA calls says about an answer. Nothing here talks to a GPU.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "harness/protocol/trace.hpp"
#include "harness/referee/diagnose/finding.hpp"

namespace harness {

// One of the buffers that the check gave to the answer.
struct BufferFacts {
  std::string name{};
  Region region{};
  std::size_t element_bytes = 1;
  bool on_device = true;
  bool is_input = true;  // Read-only, so that copying it to the host cannot be fetching a result.
};

// "You launched `scale` with 31 blocks of 32 threads = 992 threads."
std::string describe(const Launch& launch);

// Why CUDA refused it, as far as its arguments show.
Finding refused_launch(const Launch& launch);
Finding refused_call(const FailedCall& call);

// A launch, copy or free that CUDA refused, a kernel that faulted, or a host pointer in a launch.
// `final_status` is what synchronizing the device returned afterwards.
std::optional<Finding> diagnose_calls(const Trace& trace, cudaError_t final_status,
                                      std::span<const BufferFacts> buffers);

// Why the trace shows a fault of this machine and not of the answer, if it does.
std::optional<std::string> machine_fault(const Trace& trace, cudaError_t final_status);

// A copy or a fill of one byte for each element of a buffer whose elements are wider.
std::optional<Finding> diagnose_byte_count(const Trace& trace,
                                           std::span<const BufferFacts> buffers);

// Evidence that the right values in `output` were computed by the CPU.
std::optional<Finding> diagnose_cpu_work(const Trace& trace, const BufferFacts& output,
                                         std::span<const BufferFacts> buffers);

std::optional<Finding> diagnose_leaks(std::span<const Allocation> unfreed);

}  // namespace harness
