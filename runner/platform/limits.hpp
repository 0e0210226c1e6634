// The cores and the memory that we may use. In a container or a cluster's job they are far less
// than the machine has. tools/setup/jobs.sh works out the same before the runner is built.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace warpbook {

struct Limits {
  std::int64_t cores;
  std::int64_t free_bytes;
};

// `limits`, lowered to the available memory and to what our cgroups allow. `root` holds proc and
// sys.
Limits lower_limits(Limits limits, const std::filesystem::path& root);

// As they were at the first call.
const Limits& own_limits();

// How long the calling thread has been running on a core.
std::chrono::nanoseconds thread_cpu_time();

}  // namespace warpbook
