// Asks the NVIDIA driver what there is, and prints "KEY VALUE" lines. It is a program of its own so
// that the runner loads no driver, and it needs no toolkit so that it works when that is the
// problem. With --stay it starts the driver, and then sleeps until it is killed.
#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstdio>
#include <cstring>

namespace {

void* driver = nullptr;

template <typename... Arguments>
int call(const char* name, Arguments... arguments) {
  constexpr int not_found = 500;  // CUDA_ERROR_NOT_FOUND.
  auto* const function = reinterpret_cast<int (*)(Arguments...)>(::dlsym(driver, name));
  return function == nullptr ? not_found : function(arguments...);
}

// A GPU's number differs from one Slurm job to the next, and this does not.
void print_uuid(int ordinal) {
  std::array<unsigned char, 16> uuid{};
  int device = 0;
  if (call("cuDeviceGet", &device, ordinal) != 0 ||
      call("cuDeviceGetUuid_v2", uuid.data(), device) != 0) {
    return;
  }
  std::printf("uuid ");
  for (const unsigned char byte : uuid) {
    std::printf("%02x", byte);
  }
  std::printf("\n");
}

}  // namespace

int main(int argc, char** argv) {
  driver = ::dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) {
    return 0;
  }
  int version = 0;
  call("cuDriverGetVersion", &version);
  int device = 0;
  int status = call("cuInit", 0U);
  if (status == 0) {
    status = call("cuDeviceGet", &device, 0);
  }
  std::printf("driver %d\nstatus %d\n", version, status);
  if (status != 0) {
    return 0;
  }
  if (argc > 1 && std::strcmp(argv[1], "--stay") == 0) {
    return ::pause();
  }

  constexpr int capability_major = 75;  // Values of CUdevice_attribute.
  constexpr int capability_minor = 76;
  std::array<char, 256> name{};
  int major = 0;
  int minor = 0;
  std::size_t bytes = 0;
  int count = 0;
  call("cuDeviceGetCount", &count);
  call("cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
  call("cuDeviceGetAttribute", &major, capability_major, device);
  call("cuDeviceGetAttribute", &minor, capability_minor, device);
  call("cuDeviceTotalMem_v2", &bytes, device);
  std::printf("name %s\ncapability %d\nmebibytes %zu\ncount %d\n", name.data(),
              (major * 10) + minor, bytes >> 20U, count);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    print_uuid(ordinal);
  }
  return 0;
}
