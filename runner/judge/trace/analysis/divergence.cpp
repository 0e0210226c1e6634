#include "judge/trace/analysis/divergence.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warpbook::trace {
namespace {

bool follows(const Site& later, const Site& meeting) {
  return later.function == meeting.function && later.position > meeting.loop_end;
}

bool reads_another_lane(const Request& shuffle, unsigned lane) {
  const std::uint64_t operand = shuffle.operands_of(lane).value % warp_size;
  return operand != (contains(shuffle.site->instruction, ".idx") ? lane : 0);
}

}  // namespace

Divergence::Divergence(const Kernel& kernel, Findings& findings)
    : kernel_{&kernel}, findings_{&findings}, last_places_(kernel.block().count()) {}

void Divergence::note(const Request& request) {
  for (const auto& [arrival, thread, went_to] : absences_) {
    const bool is_back =
        thread / warp_size == request.warp && ((request.lanes >> (thread % warp_size)) & 1U) != 0;
    const bool is_followed = went_to == request.place && follows(*went_to, *arrival.place) &&
                             (arrival.warp == request.warp || !arrival.site->has_mask());
    if (is_back || is_followed) {
      report(arrival, thread, *request.place);
      absences_.clear();
      break;
    }
  }
  if (request.site->kind == Kind::active_mask) {
    asked_for_mask_.at(request.warp) |= request.lanes;
  } else if (request.site->has_mask()) {
    check_masks(request);
  }
  for_each_lane(request.lanes,
                [&](unsigned lane) { last_places_[request.thread(lane)] = request.place; });
}

void Divergence::note_end(const Meeting& meeting) {
  const Request& first = meeting.first();
  const bool is_warp = meeting.scope == Meeting::Scope::warp;
  if (!is_warp && (meeting.scope == Meeting::Scope::counted || !first.site->is_aligned)) {
    return;  // Threads may come to these from anywhere.
  }
  for (const Request& arrival : meeting.arrivals) {
    if (!is_warp && arrival.site->is_aligned && arrival.place != first.place) {
      report(first, arrival.thread(arrival.first_lane()), *arrival.place);
    }
  }
  for (unsigned warp = is_warp ? first.warp : 0;
       warp < (is_warp ? first.warp + 1 : kernel_->warps()); ++warp) {
    const std::uint32_t missing = kernel_->lanes_of(warp) & (is_warp ? meeting.key : UINT32_MAX) &
                                  ~meeting.waiting.at(warp) & ~absent_.at(warp);
    absent_.at(warp) |= missing;
    for_each_lane(missing, [&](unsigned lane) {
      const unsigned thread = (warp * warp_size) + lane;
      const Site* went_to = last_places_[thread];
      if (absences_.empty() || absences_.back().went_to != went_to ||
          absences_.back().arrival.time != first.time) {
        absences_.push_back({first, thread, went_to});
      }
    });
  }
}

// Lanes that wait at a barrier can never come to a warp function that the others wait in.
void Divergence::note_stall(const std::vector<Meeting>& open) {
  for (const Meeting& in_warp : open) {
    for (const Meeting& barrier : open) {
      const Request& first = in_warp.first();
      const std::uint32_t stuck = in_warp.key & barrier.waiting.at(first.warp);
      if (in_warp.scope == Meeting::Scope::warp && barrier.scope != Meeting::Scope::warp &&
          stuck != 0) {
        report(first, first.thread(static_cast<unsigned>(std::countr_zero(stuck))),
               *barrier.first().place);
      }
    }
  }
}

void Divergence::check_masks(const Request& request) {
  for_each_lane(request.lanes, [&](unsigned lane) {
    const auto mask = static_cast<std::uint32_t>(request.operands_of(lane).address);
    const std::uint32_t own = 1U << lane;
    const SourceLine& where = request.place->where;
    const auto thread = [&] {
      return describe_thread(*kernel_, request.block, request.thread(lane));
    };
    if ((mask & own) == 0 && findings_->is_new("wrong-warp-mask", where)) {
      findings_->add({"wrong-warp-mask",
                      "A lane calls a warp function with a mask that leaves that lane out.",
                      {fmt::format("In `{}`, {} is lane {}, and passes the mask {:#010x}.",
                                   kernel_->name(), thread(), lane, mask)},
                      where});
    }
    // In this build __activemask() gives each lane only itself.
    if (mask == own && (asked_for_mask_.at(request.warp) & own) != 0 &&
        request.site->kind == Kind::shuffle && reads_another_lane(request, lane) &&
        findings_->is_new("active-mask", where)) {
      findings_->add(
          {"active-mask",
           "A shuffle takes its mask from __activemask(), and reads a lane that need not be in it.",
           {"__activemask() tells which lanes happen to run together just then, and that may be "
            "one alone. Name the lanes that must take part: 0xFFFFFFFF for a whole warp, or a "
            "__ballot_sync from before the branch."},
           where});
    }
  });
}

void Divergence::report(const Request& arrival, unsigned absent, const Site& elsewhere) {
  const bool is_warp = arrival.site->has_mask();
  const char* const id = is_warp ? "wrong-warp-mask" : "divergent-barrier";
  const SourceLine& where = arrival.place->where;
  if ((kernel_->is_from_library() && arrival.site->is_library) || !findings_->is_new(id, where)) {
    return;
  }
  findings_->add(
      {id,
       is_warp ? "A warp function's mask names a lane that is still running and does not call it."
               : "Only some of the block's threads that are still running reach this barrier.",
       {fmt::format("In `{}`, {} waits here. But {} goes on to {}.", kernel_->name(),
                    describe_thread(*kernel_, arrival.block, arrival.thread(arrival.first_lane())),
                    describe_thread(*kernel_, arrival.block, absent), describe(elsewhere.where))},
       where});
}

}  // namespace warpbook::trace
