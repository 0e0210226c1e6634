#include "judge/trace/analysis/faults.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/trace/analysis/kernel.hpp"
#include "judge/trace/analysis/streams.hpp"
#include "platform/encoding.hpp"

namespace warpbook::trace {
namespace {

std::string gap_at(const Event& event, const Sites& sites) {
  const auto is_that_kernel = [&](const Site& site) {
    return site.kind == Kind::start && (event.payload.empty() || site.function == event.payload);
  };
  switch (event.entry->op) {
    case Op::too_large:
      return fmt::format(
          "The trace is past its limit of {} MiB, or about 15 million accesses. Only its beginning "
          "was analysed.",
          harness::access_log::most_bytes / mebibyte);
    case Op::lost_kernel:
      return "A kernel's trace was lost: " + printable(event.payload.substr(0, 200)) + '.';
    case Op::untraced_kernel:
      return std::ranges::any_of(sites, is_that_kernel)
                 ? "A kernel ran without being traced. A driver for CUDA 12.3 or later may help."
                 : "";
    case Op::kernel:
      return event.payload.empty()
                 ? "A launch recorded nothing, as in a graph that was not captured from a stream."
                 : "";
    default:
      return "";
  }
}

bool depends_on_order_of_lanes(const Request& request) {
  if (request.site->kind != Kind::atomic || !request.is_after || request.place->drops_result) {
    return false;
  }
  std::vector<std::uint64_t> places;
  for_each_lane(request.lanes,
                [&](unsigned lane) { places.push_back(request.operands_of(lane).address); });
  std::ranges::sort(places);
  return std::ranges::adjacent_find(places) != places.end();
}

void analyse_call(const Call& call, const Sites& sites, bool is_program, Findings& findings,
                  Faults& faults) {
  findings.begin(call);
  Streams streams{findings};
  const bool is_full = std::ranges::any_of(
      call.events, [](const Event& event) { return event.entry->op == Op::too_large; });
  for (const Event& event : call.events) {
    findings.names().add(event);
    // A kernel that stalled for a while and then ended is in the log again, whole.
    const bool is_stalled = event.entry->op == Op::stalled_kernel && &event == &call.events.back();
    std::vector<Kernel> kernels;
    if (event.entry->op == Op::kernel || is_stalled) {
      kernels = Kernel::all_in(event.payload, sites);
    }
    for (const Kernel& kernel : kernels) {
      findings.mind_the_time();
      analyse_kernel(kernel, {is_stalled, is_program, is_full}, findings);
      kernel.for_each_request([&](const Request& request) {
        faults.used_active_mask |= request.site->kind == Kind::active_mask;
        faults.used_order_of_lanes =
            faults.used_order_of_lanes || depends_on_order_of_lanes(request);
      });
    }
    streams.add(*event.entry, std::move(kernels));
  }
}

}  // namespace

Faults find_faults(std::span<const Call> calls, const Sites& sites, const Answer& answer,
                   const Locate& locate) {
  Faults faults{.why_incomplete = gap_in(calls, sites)};
  Findings findings{answer, locate};
  try {
    for (const Call& call : calls) {
      analyse_call(call, sites, answer.is_program(), findings, faults);
    }
  } catch (const Incomplete& reason) {
    faults.why_incomplete = faults.why_incomplete.empty() ? reason.what() : faults.why_incomplete;
  }
  faults.findings = std::move(findings.all());
  return faults;
}

std::string gap_in(std::span<const Call> calls, const Sites& sites) {
  for (const Call& call : calls) {
    for (const Event& event : call.events) {
      if (std::string gap = gap_at(event, sites); !gap.empty()) {
        return gap;
      }
    }
  }
  return "";
}

}  // namespace warpbook::trace
