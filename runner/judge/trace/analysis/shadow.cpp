#include "judge/trace/analysis/shadow.hpp"

#include <algorithm>
#include <utility>

namespace warpbook::trace {
namespace {

constexpr unsigned granule = 16;

// Atomics do not race with each other within their scope. Volatile accesses count as atomics, as
// PTX has it, except that a value which is only computed with is data and needs a signal.
bool may_overlap(const Access& one, const Access& other) {
  const auto [weaker, stronger] = std::minmax(one.strength, other.strength);
  return weaker != Strength::plain &&
         (weaker != Strength::volatile_data || stronger != Strength::volatile_flag) &&
         (one.block == other.block || (!one.is_block_scope && !other.is_block_scope));
}

bool is_alike(const Access& one, const Access& other) {
  return one.bytes == other.bytes && one.writes == other.writes && one.strength == other.strength &&
         one.is_block_scope == other.is_block_scope;
}

// 0 for the same thread, 1 for the same warp, 2 for the same block, and else 3.
unsigned distance(const Access& one, const Access& other) {
  if (one.block != other.block) {
    return 3;
  }
  if (one.thread / warp_size != other.thread / warp_size) {
    return 2;
  }
  return one.thread == other.thread ? 0 : 1;
}

}  // namespace

std::uint32_t& Shadow::list_at(std::uint64_t address) {
  const std::uint64_t line = address / (granule * std::tuple_size_v<Line>);
  if (last_ == nullptr || line != last_line_) {
    last_ = &lines_[line];
    last_line_ = line;
  }
  return last_->at(address / granule % last_->size());
}

bool Shadow::add(const Request& request, unsigned lane, BlockOrder& order, const OnRace& on_race) {
  const Site& site = *request.site;
  const std::uint64_t address = request.operands_of(lane).address;
  const Access access{request.time,
                      site.waits_to_complete() ? Access::in_flight : request.time,
                      request.block,
                      static_cast<std::uint16_t>(request.thread(lane)),
                      static_cast<std::uint16_t>(((1U << std::min(site.bytes, granule)) - 1)
                                                 << (address % granule)),
                      site.writes(),
                      site.strength,
                      site.is_block_scope};
  const bool needs_fence = !site.writes() && !site.skips_l1;
  const auto is_ordered = [&](const Access& earlier) {
    const Moment moment{earlier.block,
                        earlier.mbarrier == 0 ? earlier.thread : copying_thread(earlier.mbarrier),
                        earlier.done};
    if (earlier.done == Access::in_flight || order.is_known(moment, access.thread)) {
      return earlier.done != Access::in_flight;
    }
    if (!needs_fence && order.is_signalled(moment, access.thread)) {
      return true;
    }
    if (!earlier.writes) {
      return order.has_exchanged(moment, access.thread);
    }
    return earlier.strength != Strength::plain && !earlier.is_block_scope &&
           !access.is_block_scope && order.has_observed(address, earlier.done, access.thread);
  };
  bool was_written = false;
  const unsigned bytes = request.bytes_of(lane);
  for (unsigned offset = 0; offset < bytes; offset += granule) {
    was_written |= add_to(list_at(address + offset), access, is_ordered, on_race);
  }
  return was_written;
}

// A list has the latest access first. Of any number of like accesses it keeps four: the latest, and
// the latest by another lane, another warp and another block. Barriers order whole warps and
// blocks, so if a write races with any of the others, it races with one of these.
template <typename IsOrdered>
bool Shadow::add_to(std::uint32_t& list, const Access& access, const IsOrdered& is_ordered,
                    const OnRace& on_race) {
  const bool replaces_all = access.writes && access.strength == Strength::plain;
  bool was_written = false;
  unsigned kept_distances = 1;
  for (std::uint32_t* at = &list; *at != 0;) {
    Link& link = links_[*at];
    const Access& earlier = link.access;
    if ((earlier.bytes & access.bytes) == 0) {
      at = &link.next;
      continue;
    }
    was_written |= earlier.writes;
    if ((earlier.writes || access.writes) && !may_overlap(earlier, access) &&
        !is_ordered(earlier)) {
      on_race(earlier, access);
    }
    bool is_replaced = replaces_all && (earlier.bytes & ~access.bytes) == 0;
    if (!is_replaced && is_alike(earlier, access)) {
      const unsigned bit = 1U << distance(earlier, access);
      is_replaced = (std::exchange(kept_distances, kept_distances | bit) & bit) != 0;
    }
    if (is_replaced) {
      const std::uint32_t freed = std::exchange(*at, link.next);
      link.next = std::exchange(free_links_, freed);
    } else {
      at = &link.next;
    }
  }
  if (free_links_ == 0) {
    free_links_ = static_cast<std::uint32_t>(links_.size());
    links_.emplace_back();
  }
  const std::uint32_t index = std::exchange(free_links_, links_[free_links_].next);
  links_[index] = {access, std::exchange(list, index)};
  return was_written;
}

void Shadow::for_each_write(std::uint64_t address, unsigned bytes,
                            const std::function<void(const Access&)>& visit) {
  for (unsigned offset = 0; offset < bytes; offset += granule) {
    for (std::uint32_t at = list_at(address + offset); at != 0; at = links_[at].next) {
      if (links_[at].access.writes) {
        visit(links_[at].access);
      }
    }
  }
}

void Shadow::complete(std::uint64_t address, unsigned bytes, Time request, Time now,
                      std::uint8_t mbarrier) {
  for (unsigned offset = 0; offset < bytes; offset += granule) {
    for (std::uint32_t at = list_at(address + offset); at != 0; at = links_[at].next) {
      if (Access& access = links_[at].access;
          access.request == request && access.done == Access::in_flight) {
        access.done = now;
        access.mbarrier = mbarrier;
      }
    }
  }
}

}  // namespace warpbook::trace
