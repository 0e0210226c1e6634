#include "harness/referee/diagnose/calls.hpp"

#include <cuda_runtime_api.h>

#include <algorithm>

#include "harness/referee/text.hpp"

namespace harness {
namespace {

// The same on every GPU from sm_75 up.
constexpr std::size_t max_block_threads = 1024;
constexpr std::size_t max_block_depth = 64;
constexpr std::size_t max_grid_width = 2147483647;
constexpr std::size_t max_grid_height = 65535;

// A launch reserves this for every thread that the GPU can hold, which comes to gigabytes.
constexpr std::size_t huge_frame_bytes = 16384;

std::string shape(const Extent& extent, std::string_view noun) {
  if (extent.y == 1 && extent.z == 1) {
    return counted(extent.x, noun);
  }
  return text(extent.x, " x ", extent.y, extent.z == 1 ? "" : text(" x ", extent.z), ' ', noun,
              's');
}

std::string name_of(const Launch& launch) {
  if (launch.is_graph) {
    return "a graph";
  }
  return launch.kernel.empty() ? "a kernel" : text('`', launch.kernel, '`');
}

std::string spell(cudaError_t status) {
  return text(cudaGetErrorName(status), " (", cudaGetErrorString(status), ')');
}

// The errors that a running kernel causes. They ruin the context: every later call returns them.
std::optional<Finding> kernel_fault(cudaError_t status) {
  switch (status) {
    case cudaErrorIllegalAddress:
    case cudaErrorInvalidAddressSpace:
      return Finding{"illegal-address", "A kernel crashed on an address that is not its to use."};
    case cudaErrorMisalignedAddress:
      return Finding{"misaligned-address",
                     "A kernel crashed on an address that is no multiple of the value's size."};
    case cudaErrorLaunchTimeout:
      return Finding{"timeout", "A kernel ran so long that the display's watchdog ended it."};
    case cudaErrorAssert:
      return Finding{"kernel-crash", "An assert failed in a kernel."};
    case cudaErrorLaunchFailure:
    case cudaErrorIllegalInstruction:
    case cudaErrorHardwareStackError:
    case cudaErrorInvalidPc:
      return Finding{"kernel-crash", "A kernel crashed while it ran."};
    default:
      return std::nullopt;
  }
}

// Some systems let a kernel reach any host memory, so a host pointer need not crash. A word inside
// a struct counts only with a second sign: it leads into one of our buffers, or the kernel crashed.
std::optional<Finding> host_pointer(const Launch& launch, bool crashed,
                                    std::span<const BufferFacts> buffers) {
  for (const HostPointer& pointer : launch.host_pointers) {
    const auto buffer = std::ranges::find_if(
        buffers, [&](const BufferFacts& facts) { return facts.region.contains(pointer.address); });
    const bool ours = buffer != buffers.end();
    if (pointer.inside_struct && !ours && !crashed) {
      continue;
    }
    return Finding{
        "host-pointer-in-kernel",
        "A kernel was given the address of host memory.",
        {text("Argument ", pointer.argument, " of ", name_of(launch),
              pointer.inside_struct ? " holds a pointer to " : " points to ",
              ours ? text('`', buffer->name, "`, which is in host memory.")
                   : "a host variable or array. Is there an & too many, or a copy too few?"),
         crashed ? "The kernel crashed on it."
                 : "It did not crash here, but most systems do not let a GPU reach such memory."},
        launch.site};
  }
  return std::nullopt;
}

std::size_t bytes_copied(const Trace& trace, const auto& counts) {
  std::size_t bytes = 0;
  for (const Copy& copy : trace.copies) {
    bytes += counts(copy) ? copy.bytes : 0;
  }
  return bytes;
}

}  // namespace

std::string describe(const Launch& launch) {
  if (launch.is_graph) {
    return "You launched a graph.";
  }
  return text("You launched ", name_of(launch), " with ", shape(launch.grid, "block"), " of ",
              shape(launch.block, "thread"),
              launch.threads() == 1 ? "" : " = " + counted(launch.threads(), "thread"), '.');
}

Finding refused_launch(const Launch& launch) {
  Finding finding{"launch-failed", "CUDA refused the launch, so the kernel never ran."};
  const std::size_t block = launch.block.count();
  if (launch.status == cudaErrorNoKernelImageForDevice) {
    finding = {"no-kernel-image",
               "The program holds no code that this GPU can run, so the kernel never ran."};
  } else if (!launch.is_graph && launch.threads() == 0) {
    finding = {"empty-launch", "A launch with no threads is an error, even with nothing to do."};
  } else if (block > max_block_threads || launch.block.z > max_block_depth) {
    finding = {"block-too-large",
               "A block holds at most 1024 threads (64 along z), so the kernel never ran."};
  } else if (launch.grid.x > max_grid_width ||
             std::max(launch.grid.y, launch.grid.z) > max_grid_height) {
    finding = {"grid-too-large",
               "A grid has at most 2^31 - 1 blocks along x and 65535 along y and z, so the kernel "
               "never ran."};
  } else if (launch.max_block > 0 && block > static_cast<std::size_t>(launch.max_block)) {
    finding = {
        "too-many-registers",
        text("With its ", launch.registers, " registers a thread and any launch bounds, ",
             "this kernel allows blocks of ", launch.max_block, " at most, so it never ran.")};
  }
  finding.evidence = {describe(launch), text("The launch returned ", spell(launch.status), '.')};
  if (launch.shared_bytes > 0) {
    finding.evidence.push_back(
        text("It asked for ", launch.shared_bytes, " bytes of shared memory."));
  }
  if (launch.local_bytes >= huge_frame_bytes) {
    finding.evidence.push_back(text("Its local arrays take ", launch.local_bytes,
                                    " bytes for every thread that the GPU can hold."));
  }
  finding.site = launch.site;
  return finding;
}

Finding refused_call(const FailedCall& call) {
  Finding finding{"cuda-call-failed", text(call.function, " failed, so it did nothing.")};
  finding.evidence = {text(call.function, " returned ", spell(call.status), '.')};
  finding.site = call.site;
  if (call.room > 0) {
    finding.id = "copy-too-large";
    finding.message = text(call.function, " was asked for more bytes than there is room for.");
    finding.evidence.push_back(text("It was given ", counted(call.bytes, "byte"),
                                    " where there is room for ", call.room,
                                    call.function.find("Symbol") == std::string::npos
                                        ? ". Sizes are in bytes, in cudaMalloc as well."
                                        : ", which is the size of the variable."));
  }
  return finding;
}

std::optional<Finding> diagnose_calls(const Trace& trace, cudaError_t final_status,
                                      std::span<const BufferFacts> buffers) {
  if (trace.reset_device) {
    return Finding{"device-reset", "cudaDeviceReset would destroy the caller's memory as well."};
  }
  // A refused copy comes first: a kernel that then misbehaves is only its victim. A refused
  // allocation is no fault by itself, since a right answer may try again with less.
  for (const FailedCall& call : trace.failures) {
    if (!kernel_fault(call.status) && call.status != cudaErrorMemoryAllocation) {
      return refused_call(call);
    }
  }
  std::optional<Finding> fault = kernel_fault(final_status);
  const Launch* last_started = nullptr;
  for (const Launch& launch : trace.launches) {
    if (kernel_fault(launch.status)) {
      break;  // It only passed on an earlier kernel's crash.
    }
    if (launch.status != cudaSuccess) {
      return refused_launch(launch);
    }
    if (auto finding = host_pointer(launch, final_status == cudaErrorIllegalAddress, buffers)) {
      return finding;
    }
    last_started = &launch;
  }
  if (!fault) {
    return final_status == cudaSuccess
               ? std::nullopt
               : std::optional{refused_call({"Waiting for the GPU", final_status})};
  }
  if (last_started != nullptr) {
    fault->evidence.push_back(describe(*last_started));
    if (trace.launches.size() == 1) {
      fault->site = last_started->site;
    } else {
      fault->evidence.emplace_back(
          "That was the last launch to start; an earlier one may be at fault.");
    }
  }
  const auto messenger = std::ranges::find(trace.failures, final_status, &FailedCall::status);
  fault->evidence.push_back(messenger == trace.failures.end()
                                ? text("The GPU reported ", spell(final_status), '.')
                                : text(messenger->function, " returned ", spell(final_status),
                                       ", but only as the first call to wait for the kernel."));
  return fault;
}

std::optional<std::string> machine_fault(const Trace& trace, cudaError_t final_status) {
  const auto blames_machine = [](cudaError_t status) {
    return status == cudaErrorUnsupportedPtxVersion || status == cudaErrorJitCompilerNotFound ||
           status == cudaErrorJitCompilationDisabled || status == cudaErrorECCUncorrectable ||
           status == cudaErrorDevicesUnavailable || status == cudaErrorCallRequiresNewerDriver;
  };
  if (blames_machine(final_status)) {
    return text("the GPU reported ", spell(final_status));
  }
  for (const Launch& launch : trace.launches) {
    const bool lacks_memory =
        launch.status == cudaErrorMemoryAllocation && launch.local_bytes < huge_frame_bytes;
    if (blames_machine(launch.status) || lacks_memory) {
      return text("a launch returned ", spell(launch.status));
    }
  }
  for (const FailedCall& call : trace.failures) {
    if (blames_machine(call.status)) {
      return text(call.function, " returned ", spell(call.status));
    }
  }
  return std::nullopt;
}

std::optional<Finding> diagnose_byte_count(const Trace& trace,
                                           std::span<const BufferFacts> buffers) {
  for (const BufferFacts& buffer : buffers) {
    const std::size_t elements = buffer.region.bytes / buffer.element_bytes;
    if (buffer.element_bytes == 1 || elements == 0) {
      continue;
    }
    const auto finding = [&](std::string_view verb, const CallSite& site) {
      return Finding{"elements-for-bytes",
                     "A number of elements was given where CUDA wants a number of bytes.",
                     {text('`', buffer.name, "` has ", counted(elements, "element"), " of ",
                           buffer.element_bytes, " bytes = ", buffer.region.bytes,
                           " bytes, and you ", verb, ' ', counted(elements, "byte"), '.')},
                     site};
    };
    const auto reads = [&](const Copy& copy) { return buffer.region.contains(copy.from); };
    const auto writes = [&](const Copy& copy) { return buffer.region.contains(copy.to); };
    for (const Copy& copy : trace.copies) {
      if (copy.bytes == elements && ((reads(copy) && bytes_copied(trace, reads) == elements) ||
                                     (writes(copy) && bytes_copied(trace, writes) == elements))) {
        return finding("copied", copy.site);
      }
    }
    for (const Fill& fill : trace.fills) {
      if (fill.region.address == buffer.region.address && fill.region.bytes == elements) {
        return finding("set", fill.site);
      }
    }
  }
  return std::nullopt;
}

std::optional<Finding> diagnose_cpu_work(const Trace& trace, const BufferFacts& output,
                                         std::span<const BufferFacts> buffers) {
  Finding finding{"work-on-cpu", "The values are right, but the CPU computed them."};
  const std::size_t uploaded =
      bytes_copied(trace, [](const Copy& copy) { return copy.to_device && !copy.from_device; });
  const bool has_staging = std::ranges::any_of(trace.allocations, [&](const Allocation& made) {
    return made.host_visible && made.region.bytes >= output.region.bytes;
  });
  if (trace.launches.empty()) {
    finding.evidence = {"No kernel was launched."};
    return uploaded > 0 || has_staging || !output.on_device ? std::optional{finding} : std::nullopt;
  }
  // With a kernel as a decoy: every input went to the host, and a result's worth came back. On
  // small inputs a right answer's look at a few values could resemble that.
  constexpr std::size_t telling_bytes = 4096;
  std::size_t downloaded = 0;
  for (const BufferFacts& buffer : buffers) {
    if (buffer.is_input && buffer.on_device) {
      const std::size_t bytes = bytes_copied(trace, [&](const Copy& copy) {
        return !copy.to_device && buffer.region.contains(copy.from);
      });
      if (bytes < buffer.region.bytes) {
        return std::nullopt;
      }
      downloaded += bytes;
    }
  }
  if (downloaded < telling_bytes ||
      (output.on_device && uploaded < output.region.bytes && !has_staging)) {
    return std::nullopt;
  }
  finding.evidence = {text("Every input was copied to the host (", downloaded,
                           " bytes), and enough came from the host to fill `", output.name, "`.")};
  return finding;
}

std::optional<Finding> diagnose_leaks(std::span<const Allocation> unfreed) {
  if (unfreed.empty()) {
    return std::nullopt;
  }
  std::size_t bytes = 0;
  for (const Allocation& allocation : unfreed) {
    bytes += allocation.region.bytes;
  }
  return Finding{"memory-leak",
                 "Memory from CUDA was never freed.",
                 {text("Still held: ", counted(unfreed.size(), "allocation"), ", ",
                       counted(bytes, "byte"), " in all.")},
                 unfreed.front().site};
}

}  // namespace harness
