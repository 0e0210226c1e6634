#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <future>
#include <utility>
#include <vector>

#include "platform/limits.hpp"

namespace warpbook {

inline std::size_t core_count() { return static_cast<std::size_t>(own_limits().cores); }

// Starts `work` on a thread of its own. std::async is slow to compile, and this way it is compiled
// once for each kind of result, not once for each lambda.
template <typename Work>
auto in_background(Work work) {
  return std::async(std::launch::async, std::function<decltype(work())()>{std::move(work)});
}

// Calls work(0) to work(count - 1), at most `threads` at a time. Passes on an exception.
template <typename Work>
void for_each_index(std::size_t count, std::size_t threads, const Work& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::min(count, threads));
  for (auto& worker : workers) {
    worker = in_background([&] {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
      }
    });
  }
  for (auto& worker : workers) {
    worker.get();
  }
}

}  // namespace warpbook
