// Remembers, for each address, the accesses that a later one could race with.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <unordered_map>
#include <vector>

#include "judge/trace/analysis/order.hpp"

namespace warpbook::trace {

// One lane's access to some of 16 aligned bytes.
struct Access {
  Time request;
  Time done;  // Its request's time. A copy has `in_flight` until it has been waited for.
  std::uint32_t block;
  std::uint16_t thread;
  std::uint16_t bytes;  // A bit for each.
  bool writes;
  Strength strength;
  bool is_block_scope;
  std::uint8_t mbarrier = 0;  // The one on which a copy has completed: see copying_thread().

  static constexpr Time in_flight = UINT32_MAX;
};

class Shadow {
 public:
  using OnRace = std::function<void(const Access& earlier, const Access& later)>;

  // Checks one lane's access against the earlier ones, and remembers it. Returns whether any of
  // those wrote to its bytes.
  bool add(const Request& request, unsigned lane, BlockOrder& order, const OnRace& on_race);

  // The writes to those bytes that no later one has replaced. `address` is a multiple of 16.
  void for_each_write(std::uint64_t address, unsigned bytes,
                      const std::function<void(const Access&)>& visit);

  // The copy that began to use those bytes at the time `request` has completed `now`.
  void complete(std::uint64_t address, unsigned bytes, Time request, Time now,
                std::uint8_t mbarrier);

 private:
  struct Link {
    Access access;
    std::uint32_t next;  // An index into links_, where 0 ends the list.
  };
  using Line = std::array<std::uint32_t, 8>;  // The lists of 128 bytes.

  std::uint32_t& list_at(std::uint64_t address);
  template <typename IsOrdered>
  bool add_to(std::uint32_t& list, const Access& access, const IsOrdered& is_ordered,
              const OnRace& on_race);

  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<std::uint64_t, Line> lines_{&memory_};
  std::uint64_t last_line_ = 0;  // Neighbouring lanes nearly always use the same one.
  Line* last_ = nullptr;
  std::vector<Link> links_{1};
  std::uint32_t free_links_ = 0;
};

}  // namespace warpbook::trace
