#include "judge/trace/analysis/kernel.hpp"

#include <fmt/format.h>

#include <deque>
#include <unordered_map>

#include "judge/trace/analysis/divergence.hpp"
#include "judge/trace/analysis/races.hpp"
#include "judge/trace/analysis/undefined.hpp"

namespace warpbook::trace {
namespace {

// One thread's cp.async copies that it has not waited for, in groups. The last is not committed.
using CopyGroups = std::deque<std::vector<std::pair<std::uint64_t, Time>>>;

// Kept from a block's first request to its last.
struct Block {
  Block(const Kernel& kernel, std::uint32_t index, Signals& signals, Findings& findings)
      : order{kernel, index, signals}, divergence{kernel, findings} {}

  Meetings meetings;
  BlockOrder order;
  Divergence divergence;
  Shadow shared;
  ExternArrays extern_arrays;
  std::unordered_map<unsigned, CopyGroups> copies;
  bool has_read_flag = false;
};

// Libraries load from their scratch space and then drop what was not set.
bool uses_old_value(const Site& site) {
  return site.kind == Kind::atomic ? !contains(site.instruction, ".exch")
                                   : site.kind == Kind::load && !site.is_library;
}

// Goes through a kernel's requests in the order of the log.
class Replay {
 public:
  Replay(const Kernel& kernel, const KernelOptions& options, Findings& findings)
      : kernel_{&kernel}, options_{options}, findings_{&findings}, races_{kernel, findings} {}

  void run() {
    const std::size_t earlier_findings = findings_->all().size();
    const std::vector<bool> ends_block = last_requests();
    bool was_cut_short = false;
    unsigned count = 0;
    kernel_->for_each_request([&](const Request& request) {
      was_cut_short = was_cut_short || check_operands(*kernel_, request, *findings_);
      if (was_cut_short) {
        return;
      }
      if (++count % 1024 == 0) {
        findings_->mind_the_time();
      }
      Block& block = block_of(request);
      step(block, request);
      if (ends_block[request.time]) {
        finish(block);
        blocks_.erase(request.block);
      }
    });
    races_.finish();
    // A read that comes too early is better reported as a race.
    if (unwritten_read_ && findings_->all().size() == earlier_findings) {
      report_unwritten(*unwritten_read_);
    }
  }

 private:
  [[nodiscard]] std::vector<bool> last_requests() const {
    std::unordered_map<std::uint32_t, Time> last;
    Time end = 0;
    kernel_->for_each_request(
        [&](const Request& request) { end = last[request.block] = request.time; });
    std::vector<bool> is_last(end + 1);
    for (const auto& [block, time] : last) {
      is_last[time] = true;
    }
    return is_last;
  }

  Block& block_of(const Request& request) {
    constexpr std::size_t most_warps = 1U << 17U;  // Several times what any GPU holds at once.
    if (blocks_.size() * kernel_->warps() > most_warps) {
      throw Incomplete{"The trace is damaged: it has more blocks at once than a GPU can hold."};
    }
    return blocks_.try_emplace(request.block, *kernel_, request.block, signals_, *findings_)
        .first->second;
  }

  void step(Block& block, const Request& request) {
    const Site& site = *request.site;
    for (const Meeting& meeting : block.meetings.ended_by(request)) {
      block.order.meet(meeting, request.time);
      block.divergence.note_end(meeting);
    }
    block.divergence.note(request);

    if (request.is_after || site.kind == Kind::await) {
      block.order.acquire(request);
      block.has_read_flag = block.has_read_flag || !request.is_shared();
    }
    if (request.is_access()) {
      access(block, request);
    }
    if (site.kind == Kind::signal ||
        (site.writes() && site.strength != Strength::plain && !request.is_after)) {
      block.order.release(request);
    } else if (site.kind == Kind::fence) {
      block.order.fence(request);
    } else if (site.has_mask() || site.kind == Kind::barrier || site.kind == Kind::arrive) {
      if (const auto complete = block.meetings.arrive(request)) {
        block.order.meet(*complete, request.time);
      }
    } else if (site.kind >= Kind::copy_in && site.kind <= Kind::wait_for_copies) {
      for_each_lane(request.lanes, [&](unsigned lane) { follow_copies(block, request, lane); });
    } else if (site.kind == Kind::unknown && !(site.is_library && kernel_->is_from_library())) {
      throw Incomplete{fmt::format("The trace cannot follow the instruction `{}`, at {}.",
                                   site.instruction.starts_with("call")
                                       ? "that launches a kernel"
                                       : words_of(site.instruction).front(),
                                   describe(request.place->where))};
    }
  }

  void access(Block& block, const Request& request) {
    const Shadow::OnRace on_race = [&](const Access& earlier, const Access& later) {
      using enum RaceReporter::Flag;
      const bool is_signalled =
          block.order.is_signalled({earlier.block, earlier.thread, earlier.done}, later.thread);
      const RaceReporter::Flag unless_signalled = block.has_read_flag ? read : none;
      races_.report(earlier, later, is_signalled ? released : unless_signalled);
    };
    const bool is_shared = request.is_shared();
    for_each_lane(request.lanes, [&](unsigned lane) {
      const bool was_written =
          (is_shared ? block.shared : global_).add(request, lane, block.order, on_race);
      if (!was_written && is_shared && options_.reports_unwritten_reads && !unwritten_read_ &&
          uses_old_value(*request.site)) {
        unwritten_read_ = {request, lane};
      }
    });
    if (request.site->is_extern) {
      block.extern_arrays.note(request, *findings_);
    }
  }

  static void follow_copies(Block& block, const Request& request, unsigned lane) {
    CopyGroups& groups = block.copies.try_emplace(request.thread(lane), 1).first->second;
    const std::uint64_t operand = request.operands_of(lane).address;
    if (request.site->kind == Kind::copy_in) {
      groups.back().emplace_back(operand, request.time);
    } else if (request.site->kind == Kind::commit_copies) {
      groups.emplace_back();
    } else {
      for (; groups.size() - 1 > operand; groups.pop_front()) {
        for (const auto& [address, time] : groups.front()) {
          block.shared.complete(address, time, request.time);
        }
      }
    }
  }

  void finish(Block& block) const {
    if (options_.is_stalled) {
      block.divergence.note_stall(block.meetings.open());
    }
    for (const Meeting& meeting : block.meetings.open()) {
      block.divergence.note_end(meeting);
    }
  }

  void report_unwritten(const std::pair<Request, unsigned>& read) {
    const auto& [request, lane] = read;
    if (findings_->is_new("uninitialized-shared-memory", request.place->where)) {
      findings_->add({"uninitialized-shared-memory",
                      "Shared memory is read before any thread of the block has written it.",
                      {fmt::format("In `{}`, {} {} {}.", kernel_->name(),
                                   describe_thread(*kernel_, request.block, request.thread(lane)),
                                   action_of(*request.site),
                                   findings_->name_of(request.operands_of(lane).address,
                                                      request.site->array))},
                      request.place->where});
    }
  }

  const Kernel* kernel_;
  KernelOptions options_;
  Findings* findings_;
  RaceReporter races_;
  Signals signals_;
  Shadow global_;
  std::unordered_map<std::uint32_t, Block> blocks_;
  std::optional<std::pair<Request, unsigned>> unwritten_read_;
};

}  // namespace

void analyse_kernel(const Kernel& kernel, const KernelOptions& options, Findings& findings) {
  Replay{kernel, options, findings}.run();
}

}  // namespace warpbook::trace
