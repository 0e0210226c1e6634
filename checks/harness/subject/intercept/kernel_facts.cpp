#include "harness/subject/intercept/kernel_facts.hpp"

#include <cuda_runtime_api.h>
#include <cxxabi.h>
#include <dlfcn.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>

#include "harness/driver.hpp"
#include "harness/protocol/services.hpp"

namespace harness {
namespace {

// "void (anonymous namespace)::scale<4>(int*)" gives "scale<4>".
std::string short_name(const char* mangled) {
  const std::unique_ptr<char, void (*)(void*)> demangled{
      abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr), std::free};
  std::string name = demangled ? demangled.get() : mangled;
  for (const std::string_view noise : {"(anonymous namespace)::", "void "}) {
    for (auto at = name.find(noise); at != std::string::npos; at = name.find(noise)) {
      name.erase(at, noise.size());
    }
  }
  constexpr std::size_t longest = 60;
  name = name.substr(0, name.find('('));
  return name.size() > longest ? name.substr(0, name.find('<')) : name;
}

bool is_host_memory(std::uintptr_t address) {
  // The program is position-independent, so its memory lies far above any plausible size or index.
  constexpr std::uintptr_t lowest = std::uintptr_t{1} << 38U;
  constexpr std::uintptr_t highest = std::uintptr_t{1} << 48U;
  if (address < lowest || address >= highest) {
    return false;
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the word came from the bytes of an argument.
  const auto* pointer = reinterpret_cast<const char*>(address);
  // A system call reports unreadable memory where a read would crash.
  const bool readable = ::access(pointer, F_OK) == 0 || errno != EFAULT;
  return readable && !service::gpu_can_reach(pointer) &&
         !service::gpu_can_reach(pointer - 1);  // Or one past the end.
}

}  // namespace

CUfunction resolve_kernel(const void* kernel) {
  CUfunction function = nullptr;
  Dl_info image{};
  if (::dladdr(kernel, &image) != 0) {
    cudaGetFuncBySymbol(&function, kernel);
  } else if (kernel != nullptr) {
    driver("cuKernelGetFunction", &function, kernel);
  }
  return function;
}

bool is_capturing(cudaStream_t stream) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  return cudaStreamIsCapturing(stream, &status) != cudaSuccess ||
         status != cudaStreamCaptureStatusNone;
}

void add_kernel_facts(Launch& launch, const void* kernel, void** arguments) {
  CUfunction function = resolve_kernel(kernel);
  if (function == nullptr) {
    return;
  }
  const char* name = nullptr;
  if (driver("cuFuncGetName", &name, function)) {
    launch.kernel = short_name(name);
  }
  int local_bytes = 0;
  driver("cuFuncGetAttribute", &launch.registers, CU_FUNC_ATTRIBUTE_NUM_REGS, function);
  driver("cuFuncGetAttribute", &launch.max_block, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
         function);
  driver("cuFuncGetAttribute", &local_bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function);
  launch.local_bytes = static_cast<std::size_t>(local_bytes);

  std::size_t offset = 0;
  std::size_t bytes = 0;
  for (std::size_t i = 0;
       arguments != nullptr && driver("cuFuncGetParamInfo", function, i, &offset, &bytes); ++i) {
    std::uintptr_t word = 0;
    for (std::size_t at = 0; at + sizeof word <= bytes; at += sizeof word) {
      std::memcpy(&word, static_cast<const char*>(arguments[i]) + at, sizeof word);
      if (is_host_memory(word)) {
        launch.host_pointers.push_back({i + 1, word, bytes > sizeof word});
      }
    }
  }
}

}  // namespace harness
