// Works out from the log which threads of a block met at a barrier or in a warp function.
//
// A thread records its arrival and then waits. So once any of the waiting threads records something
// again, all that will ever arrive have done so.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "judge/trace/log.hpp"

namespace warpbook::trace {

// For each warp of a block, some of its lanes.
using Threads = std::array<std::uint32_t, warp_size>;

struct Meeting {
  enum class Scope : std::uint8_t { block, counted, warp };

  Scope scope;
  std::uint32_t key;  // A warp function's mask, or the number of a barrier that has a thread count.
  std::vector<Request> arrivals{};
  Threads waiting{};

  [[nodiscard]] const Request& first() const { return arrivals.front(); }
};

class Meetings {
 public:
  // Removes the meetings at which some of the request's lanes were waiting.
  std::vector<Meeting> ended_by(const Request& request);

  // For a barrier or a warp function. Returns a meeting that has now reached its thread count.
  std::optional<Meeting> arrive(const Request& request);

  [[nodiscard]] const std::vector<Meeting>& open() const { return open_; }

 private:
  std::size_t join(Meeting::Scope scope, std::uint32_t key, const Request& request);
  Meeting take(std::size_t index);

  std::vector<Meeting> open_;
  Threads waiting_{};
};

}  // namespace warpbook::trace
