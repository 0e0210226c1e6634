#include "harness/subject/trace/host_accesses.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>
#include <utility>

#include "harness/subject/call_site.hpp"
#include "harness/subject/trace/log_file.hpp"

namespace harness::tracing {
namespace {

// Nearly every access is ruled out by this, or else by the two bounds.
std::atomic<bool> gpu_has_work = false;
std::atomic<std::uintptr_t> lowest = UINTPTR_MAX;
std::atomic<std::uintptr_t> highest = 0;

thread_local bool is_noting = false;  // The code below calls memcpy, which leads back here.

struct Watch {
  std::map<std::uintptr_t, std::size_t> regions;
  std::set<std::uint64_t> busy_streams;
  // A loop's accesses are joined into one range for each place in the code, and for each direction.
  std::map<std::pair<const void*, bool>, Entry> ranges;

  [[nodiscard]] bool contains(std::uintptr_t address) const {
    const auto after = regions.upper_bound(address);
    return after != regions.begin() && address - std::prev(after)->first < std::prev(after)->second;
  }

  void add(std::uintptr_t address, std::size_t bytes, bool is_write, const void* code) {
    const auto [found, is_new] = ranges.try_emplace({code, is_write}, Entry{Op::host_access});
    Entry& entry = found->second;
    Rows& range = is_write ? entry.written : entry.read;
    if (is_new) {
      call_site(entry.call_site);
    } else if (address <= range.address + range.bytes && range.address <= address + bytes) {
      const std::uint64_t end = std::max(range.address + range.bytes, address + bytes);
      address = std::min(range.address, address);
      bytes = end - address;
    } else {
      write(entry);
    }
    range = {address, bytes};
  }
};

Watch& watch() {
  static auto* const instance = new Watch;  // Never destroyed, like log_mutex().
  return *instance;
}

}  // namespace

void watch_host_memory(const Region& region) {
  const std::scoped_lock lock{log_mutex()};
  watch().regions[region.address] = region.bytes;
  lowest = std::min(lowest.load(), region.address);
  highest = std::max(highest.load(), region.address + region.bytes);
}

void note_host_access(const volatile void* memory, std::size_t bytes, bool is_write,
                      const void* code) {
  const auto address = reinterpret_cast<std::uintptr_t>(memory);
  if (!gpu_has_work || address < lowest || address >= highest || bytes == 0 || is_noting) {
    return;
  }
  is_noting = true;
  if (const std::scoped_lock lock{log_mutex()}; watch().contains(address)) {
    watch().add(address, bytes, is_write, code);
  }
  is_noting = false;
}

void before_cuda_call(const Entry& next) {
  for (const auto& [place, entry] : std::exchange(watch().ranges, {})) {
    write(entry);
  }
  std::set<std::uint64_t>& busy = watch().busy_streams;
  if (next.op == Op::kernel || next.op == Op::copy) {
    busy.insert(next.stream);
  } else if (next.op == Op::sync_stream) {
    busy.erase(next.stream);
  } else if (next.op == Op::sync_device) {
    busy.clear();
  }
  gpu_has_work = !busy.empty();
}

}  // namespace harness::tracing
