#include "judge/trace/analysis/order.hpp"

#include <algorithm>
#include <utility>

namespace warpbook::trace {
namespace {

// A clock's key stands for one thread, for a whole warp or for a whole block.
constexpr unsigned whole_warp = warp_size * warp_size;
constexpr unsigned whole_block = whole_warp + warp_size;

std::uint64_t key_of(std::uint32_t block, unsigned part) {
  return (std::uint64_t{block} << 11U) | part;
}

Clock released_at(const Signals& signals, std::uint64_t address) {
  const auto found = signals.released.find(address);
  return found == signals.released.end() ? Clock{} : found->second;
}

}  // namespace

// Neither it nor its warp has the key of anything else.
unsigned copying_thread(std::uint8_t mbarrier) { return whole_block + (3 * warp_size) + mbarrier; }

Clock clock_after(const Moment& moment) {
  return {key_of(moment.block, moment.thread), moment.time + 1};
}

bool covers(const Clock& clock, const Moment& moment) {
  const auto is_past = [&](unsigned part) {
    return moment.time < clock.at(key_of(moment.block, part));
  };
  return !clock.is_empty() && (is_past(whole_block) || is_past(moment.thread) ||
                               is_past(whole_warp + (moment.thread / warp_size)));
}

void BlockOrder::View::join(const View& other) {
  known.join(other.known);
  signalled.join(other.signalled);
  fenced.join(other.fenced);
  fenced_for_device.join(other.fenced_for_device);
}

void BlockOrder::View::add_fenced(std::uint64_t key, const View& lane) {
  if (lane.fenced_at > 0) {
    fenced.join({key, lane.fenced_at});
  }
  if (lane.fenced_for_device_at > 0) {
    fenced_for_device.join({key, lane.fenced_for_device_at});
  }
}

BlockOrder::BlockOrder(const Kernel& kernel, std::uint32_t block, Signals& device, Signals* cluster)
    : kernel_{&kernel},
      block_{block},
      warps_(kernel.warps()),
      device_signals_{&device},
      cluster_signals_{cluster} {}

BlockOrder::View& BlockOrder::view_of(unsigned thread) {
  auto& lanes = warps_[thread / warp_size].lanes;
  if (!lanes) {
    lanes = std::make_unique<std::array<View, warp_size>>();
  }
  return lanes->at(thread % warp_size);
}

const BlockOrder::View* BlockOrder::find_view(unsigned thread) const {
  const auto& lanes = warps_[thread / warp_size].lanes;
  return lanes ? &lanes->at(thread % warp_size) : nullptr;
}

BlockOrder::View BlockOrder::whole_view(unsigned thread) const {
  View view = common_;
  if (const View* own = find_view(thread)) {
    view.join(*own);
    view.add_fenced(key_of(block_, thread), *own);
  }
  return view;
}

bool BlockOrder::is_known(const Moment& earlier, unsigned thread) const {
  const unsigned warp = thread / warp_size;
  if (earlier.block == block_ &&
      (earlier.thread == thread || earlier.time < barrier_ ||
       (earlier.thread / warp_size == warp && earlier.time < warps_[warp].synced))) {
    return true;
  }
  const View* own = find_view(thread);
  return covers(common_.known, earlier) || (own != nullptr && covers(own->known, earlier));
}

bool BlockOrder::is_signalled(const Moment& earlier, unsigned thread) const {
  const View* own = find_view(thread);
  return covers(common_.signalled, earlier) || (own != nullptr && covers(own->signalled, earlier));
}

bool BlockOrder::has_exchanged(const Moment& earlier, unsigned thread) const {
  const std::uint32_t both = (1U << (earlier.thread % warp_size)) | (1U << (thread % warp_size));
  return earlier.block == block_ && earlier.thread / warp_size == thread / warp_size &&
         std::ranges::any_of(warps_[thread / warp_size].exchanged, [&](const auto& exchange) {
           return (exchange.first & both) == both && earlier.time < exchange.second;
         });
}

bool BlockOrder::has_observed(std::uint64_t address, Time write, unsigned thread) {
  const bool is_shared = (address & harness::access_log::in_shared_memory) != 0;
  auto& last_atomic = (is_shared ? own_signals_ : *device_signals_).last_atomic;
  for (const unsigned observer : {thread, whole_block}) {
    const auto found = observations_.find({address, observer});
    if (found == observations_.end()) {
      continue;
    }
    const auto& [moment, has_written] = found->second;
    if (write >= moment.time || !is_known(moment, thread)) {
      continue;
    }
    if (!has_written) {
      return true;
    }
    Moment& last = last_atomic.try_emplace(address, moment).first->second;
    if (is_known(last, thread) || is_signalled(last, thread)) {
      last = moment;
      return true;
    }
  }
  return false;
}

Clock BlockOrder::past_of(unsigned warp) const {
  Clock past = common_.known;
  past.join({key_of(block_, whole_block), barrier_});
  if (warps_[warp].synced > barrier_) {
    past.join({key_of(block_, whole_warp + warp), warps_[warp].synced});
  }
  return past;
}

BlockOrder::View BlockOrder::views_of(const Meeting& meeting) const {
  View all;
  for (const Request& arrival : meeting.arrivals) {
    const auto& lanes = warps_[arrival.warp].lanes;
    if (!lanes) {
      continue;
    }
    const View& first = lanes->front();
    const bool fenced_together =
        arrival.lanes == UINT32_MAX && std::ranges::all_of(*lanes, [&](const View& one) {
          return one.fenced_at == first.fenced_at &&
                 one.fenced_for_device_at == first.fenced_for_device_at;
        });
    if (fenced_together) {
      all.add_fenced(key_of(block_, whole_warp + arrival.warp), first);
    }
    for_each_lane(arrival.lanes, [&](unsigned lane) {
      all.join(lanes->at(lane));
      if (!fenced_together) {
        all.add_fenced(key_of(block_, arrival.thread(lane)), lanes->at(lane));
      }
    });
  }
  return all;
}

BlockOrder::View BlockOrder::tell(const Request& request) const {
  View view = views_of({Meeting::Scope::warp, request.lanes, {request}});
  view.join(common_);
  view.known.join(past_of(request.warp));
  if (request.lanes == kernel_->lanes_of(request.warp)) {
    view.known.join({key_of(block_, whole_warp + request.warp), request.time});
  } else {
    for_each_lane(request.lanes, [&](unsigned lane) {
      view.known.join({key_of(block_, request.thread(lane)), request.time});
    });
  }
  return view;
}

// Threads that have exited count as having come, since a barrier does not wait for them.
void BlockOrder::meet(const Meeting& meeting, Time now) {
  const Request& first = meeting.first();
  if (meeting.scope == Meeting::Scope::warp && first.site->kind != Kind::sync_warp) {
    warps_[first.warp].exchanged[meeting.waiting.at(first.warp)] = now;
    return;
  }
  View all = views_of(meeting);
  if (meeting.scope == Meeting::Scope::block) {
    barrier_ = now;
    common_.join(all);
    std::ranges::for_each(warps_, [](Warp& warp) { warp.lanes.reset(); });
    return;
  }
  if (meeting.scope == Meeting::Scope::warp &&
      (kernel_->lanes_of(first.warp) & ~meeting.key) == 0) {
    warps_[first.warp].synced = now;
    if (!warps_[first.warp].lanes) {
      return;
    }
  } else {
    for (const Request& arrival : meeting.arrivals) {
      all.known.join({key_of(block_, whole_warp + arrival.warp), warps_[arrival.warp].synced});
      for_each_lane(arrival.lanes, [&](unsigned lane) {
        all.known.join({key_of(block_, arrival.thread(lane)), arrival.time});
      });
    }
  }
  for (unsigned warp = 0; warp < warps_.size(); ++warp) {
    for_each_lane(meeting.waiting.at(warp),
                  [&](unsigned lane) { view_of((warp * warp_size) + lane) = all; });
  }
}

void BlockOrder::fence(const Request& request) {
  const bool is_for_device = !request.site->is_block_scope;
  const Clock past = past_of(request.warp);
  for_each_lane(request.lanes, [&](unsigned lane) {
    View& own = view_of(request.thread(lane));
    if (is_for_device) {
      own.known.join(common_.signalled);
      own.known.join(std::exchange(own.signalled, {}));
      own.fenced_for_device.join(past);
      own.fenced_for_device.join(own.known);
      own.fenced_for_device_at = request.time;
    }
    own.fenced.join(past);
    own.fenced.join(own.known);
    own.fenced_at = request.time;
  });
}

void BlockOrder::release(const Request& request) {
  const Site& site = *request.site;
  if (!site.releases && common_.fenced.is_empty() && !warps_[request.warp].lanes) {
    return;
  }
  Signals* const far = request.is_shared() ? cluster_signals_ : device_signals_;
  const bool is_for_device = !site.is_block_scope && far != nullptr;
  for_each_lane(request.lanes, [&](unsigned lane) {
    View view = whole_view(request.thread(lane));
    if (site.releases) {
      Clock past = past_of(request.warp);
      past.join(view.known);
      past.join({key_of(block_, request.thread(lane)), request.time});
      view.fenced.join(past);
      view.fenced_for_device.join(past);
    }
    const std::uint64_t address = request.operands_of(lane).address;
    if (!view.fenced.is_empty()) {
      own_signals_.released[address].join(view.fenced);
    }
    if (is_for_device && !view.fenced_for_device.is_empty()) {
      far->released[address].join(view.fenced_for_device);
    }
  });
}

// A read is taken to see every write that was recorded before it. That may order more than the run
// did, and so hide a race, but it never makes one up.
void BlockOrder::acquire(const Request& request) {
  const Site& site = *request.site;
  const bool is_atomic = site.kind == Kind::atomic;
  const bool is_blind = is_atomic && request.place->drops_result;
  if (is_blind && !site.acquires) {
    return;
  }
  const Signals* const far = request.is_shared() ? cluster_signals_ : device_signals_;
  for_each_lane(request.lanes, [&](unsigned lane) {
    const std::uint64_t address = request.operands_of(lane).address;
    if (site.strength > Strength::volatile_data && !is_blind) {
      observations_[{address, request.thread(lane)}] = observations_[{address, whole_block}] = {
          {block_, request.thread(lane), request.time}, is_atomic};
    }
    View acquired;
    acquired.known = released_at(own_signals_, address);  // A block has one L1: it needs no fence.
    if (!site.is_block_scope && far != nullptr) {
      (site.acquires ? acquired.known : acquired.signalled).join(released_at(*far, address));
    }
    if (!acquired.known.is_empty() || !acquired.signalled.is_empty()) {
      view_of(request.thread(lane)).join(acquired);
    }
  });
}

}  // namespace warpbook::trace
