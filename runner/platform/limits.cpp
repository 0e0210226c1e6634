#include "platform/limits.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

namespace warpbook {
namespace {

// The number that follows the word `key` in a file, or with no key the one that the file starts
// with. Nothing where there is "max" or -1, which stand for no limit.
std::optional<std::int64_t> number_in(const std::filesystem::path& path,
                                      const std::string& key = "") {
  std::ifstream file{path};
  for (std::string word; word != key && file >> word;) {
  }
  std::int64_t number = 0;
  return file >> number && number >= 0 ? std::optional{number} : std::nullopt;
}

// Each limit has one name in cgroup v2 and another in v1.
void apply_cgroup(Limits& limits, const std::filesystem::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream{group / "cpu.max"} >> quota >> period)) {
    quota = number_in(group / "cpu.cfs_quota_us").value_or(0);
    period = number_in(group / "cpu.cfs_period_us").value_or(0);
  }
  if (quota > 0 && period > 0) {
    limits.cores = std::min(limits.cores, (quota + period - 1) / period);
  }
  // Cached files count as used memory too, but the kernel gives that back.
  const std::int64_t used = number_in(group / "memory.stat", "anon").value_or(0) +
                            number_in(group / "memory.stat", "total_rss").value_or(0);
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (const auto bytes = number_in(group / name)) {
      limits.free_bytes = std::min(limits.free_bytes, *bytes - used);
    }
  }
}

}  // namespace

Limits lower_limits(Limits limits, const std::filesystem::path& root) {
  if (const auto kibibytes = number_in(root / "proc/meminfo", "MemAvailable:")) {
    limits.free_bytes = std::min(limits.free_bytes, *kibibytes * 1024);
  }
  // A line is ID:CONTROLLERS:GROUP, with no controllers in v2.
  std::ifstream lines{root / "proc/self/cgroup"};
  for (std::string id, controllers, group; std::getline(lines, id, ':') &&
                                           std::getline(lines, controllers, ':') &&
                                           std::getline(lines, group);) {
    // The limits of every group around ours hold too. A container sees its own as the outermost.
    std::filesystem::path folder = root / "sys/fs/cgroup" / controllers;
    apply_cgroup(limits, folder);
    for (const auto& name : std::filesystem::path{group}.relative_path()) {
      apply_cgroup(limits, folder /= name);
    }
  }
  return limits;
}

const Limits& own_limits() {
  static const Limits limits = [] {
    cpu_set_t cores;
    const char* root = std::getenv("WARPBOOK_LIMITS_ROOT");  // For tests.
    return lower_limits({::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1,
                         std::numeric_limits<std::int64_t>::max()},
                        root == nullptr ? "/" : root);
  }();
  return limits;
}

std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

}  // namespace warpbook
