#include "judge/trace/analysis/meetings.hpp"

#include <algorithm>

namespace warpbook::trace {

std::vector<Meeting> Meetings::ended_by(const Request& request) {
  std::vector<Meeting> ended;
  for (std::size_t i = open_.size(); i > 0 && (waiting_.at(request.warp) & request.lanes) != 0;
       --i) {
    if ((open_[i - 1].waiting.at(request.warp) & request.lanes) != 0) {
      ended.push_back(take(i - 1));
    }
  }
  return ended;
}

std::optional<Meeting> Meetings::arrive(const Request& request) {
  if (request.site->has_mask()) {
    // Lanes may run together and still name different masks, as the two halves of a warp do.
    for (std::uint32_t left = request.lanes; left != 0;) {
      const auto mask_of = [&](unsigned lane) {
        return static_cast<std::uint32_t>(request.operands_of(lane).address);
      };
      const std::uint32_t mask = mask_of(static_cast<unsigned>(std::countr_zero(left)));
      std::uint32_t group = 0;
      for_each_lane(left, [&](unsigned lane) { group |= mask_of(lane) == mask ? 1U << lane : 0; });
      Request part = request;
      part.lanes = group;
      part.operands = {};
      join(Meeting::Scope::warp, mask, part);
      left &= ~group;
    }
    return std::nullopt;
  }
  if (request.operands.empty()) {
    join(Meeting::Scope::block, 0, request);
    return std::nullopt;
  }
  constexpr unsigned barriers = 16;
  const auto [number, count] = request.operands_of(request.first_lane());
  const std::size_t index =
      join(Meeting::Scope::counted, static_cast<std::uint32_t>(number % barriers), request);
  std::uint64_t arrived = 0;
  for (const Request& arrival : open_[index].arrivals) {
    arrived += static_cast<unsigned>(std::popcount(arrival.lanes));
  }
  return arrived >= std::min<std::uint64_t>(count, std::uint64_t{warp_size} * warp_size)
             ? std::optional{take(index)}
             : std::nullopt;
}

std::size_t Meetings::join(Meeting::Scope scope, std::uint32_t key, const Request& request) {
  auto meeting = std::ranges::find_if(open_, [&](const Meeting& one) {
    return one.scope == scope && one.key == key &&
           (scope != Meeting::Scope::warp ||
            (one.first().warp == request.warp && one.first().site->kind == request.site->kind));
  });
  if (meeting == open_.end()) {
    meeting = open_.insert(meeting, {scope, key});
  }
  meeting->arrivals.push_back(request);
  if (request.site->kind != Kind::arrive) {
    meeting->waiting.at(request.warp) |= request.lanes;
    waiting_.at(request.warp) |= request.lanes;
  }
  return static_cast<std::size_t>(meeting - open_.begin());
}

Meeting Meetings::take(std::size_t index) {
  Meeting meeting = std::move(open_[index]);
  open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(index));
  for (const Request& arrival : meeting.arrivals) {
    waiting_.at(arrival.warp) &= ~meeting.waiting.at(arrival.warp);
  }
  return meeting;
}

}  // namespace warpbook::trace
