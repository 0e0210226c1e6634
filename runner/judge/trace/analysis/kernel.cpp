#include "judge/trace/analysis/kernel.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "judge/trace/analysis/cluster.hpp"
#include "judge/trace/analysis/copies.hpp"
#include "judge/trace/analysis/divergence.hpp"
#include "judge/trace/analysis/races.hpp"
#include "judge/trace/analysis/undefined.hpp"

namespace warpbook::trace {
namespace {

// What the blocks of a cluster have in common. Without clusters, each block has its own. It is kept
// from their first request to their last.
struct Common {
  Common(const Kernel& kernel, Shadow& global, Findings& findings)
      : cluster{kernel, findings}, copies{shared, global} {}

  std::vector<std::uint32_t> blocks;
  Cluster cluster;
  Signals signals;
  Shadow shared;
  Copies copies;
  Clock proxy_fenced;  // What came before any fence.proxy.async.
};

struct Block {
  Block(const Kernel& kernel, std::uint32_t index, Common& common, Signals& signals,
        Findings& findings)
      : common{&common},
        order{kernel, index, signals, kernel.has_clusters() ? &common.signals : nullptr},
        divergence{kernel, findings} {
    common.blocks.push_back(index);
    common.cluster.add(index, order);
  }

  Common* common;
  Meetings meetings;
  BlockOrder order;
  Divergence divergence;
  ExternArrays extern_arrays;
  bool has_read_flag = false;
};

// Libraries load from their scratch space and then drop what was not set.
bool uses_old_value(const Site& site) {
  return site.kind == Kind::atomic ? !contains(site.instruction, ".exch")
                                   : site.kind == Kind::load && !site.is_library;
}

// To initialize an mbarrier is a plain write, which races with any use that is not ordered after
// it.
const Site* access_to_mbarrier(const Site& site) {
  static const Site write{.kind = Kind::store, .bytes = 8};
  static const Site use{.kind = Kind::load, .bytes = 8, .strength = Strength::atomic};
  if (site.kind == Kind::init_barrier) {
    return &write;
  }
  return (site.kind == Kind::signal || site.kind == Kind::await) && site.bytes > 0 ? &use : nullptr;
}

// Goes through a kernel's requests in the order of the log.
class Replay {
 public:
  Replay(const Kernel& kernel, const KernelOptions& options, Findings& findings)
      : kernel_{&kernel}, options_{options}, findings_{&findings}, races_{kernel, findings} {}

  void run() {
    const std::size_t earlier_findings = findings_->all().size();
    const std::vector<bool> ends_cluster = last_requests();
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
      step(block_of(request), request);
      if (ends_cluster[request.time]) {
        finish_cluster(cluster_of(request));
      }
    });
    races_.finish();
    // A read that comes too early is better reported as a race.
    if (unwritten_read_ && findings_->all().size() == earlier_findings) {
      report_unwritten(*unwritten_read_);
    }
  }

 private:
  [[nodiscard]] std::uint32_t cluster_of(const Request& request) const {
    return kernel_->has_clusters() ? kernel_->in_cluster_of(request.block, 0) : request.block;
  }

  [[nodiscard]] std::vector<bool> last_requests() const {
    std::unordered_map<std::uint32_t, Time> last;
    Time end = 0;
    kernel_->for_each_request(
        [&](const Request& request) { end = last[cluster_of(request)] = request.time; });
    std::vector<bool> is_last(end + 1);
    for (const auto& [cluster, time] : last) {
      is_last[time] = true;
    }
    return is_last;
  }

  Block& block_of(const Request& request) {
    constexpr std::size_t most_warps = 1U << 17U;  // Several times what any GPU holds at once.
    if (blocks_.size() * kernel_->warps() > most_warps) {
      throw Incomplete{"The trace is damaged: it has more blocks at once than a GPU can hold."};
    }
    Common& common =
        clusters_.try_emplace(cluster_of(request), *kernel_, global_, *findings_).first->second;
    return blocks_.try_emplace(request.block, *kernel_, request.block, common, signals_, *findings_)
        .first->second;
  }

  void step(Block& block, const Request& request) {
    const Site& site = *request.site;
    for (const Meeting& meeting : block.meetings.ended_by(request)) {
      block.order.meet(meeting, request.time);
      block.divergence.note_end(meeting);
    }
    block.divergence.note(request);
    require_known(request);
    if (const Site* as_access = access_to_mbarrier(site)) {
      Request use = request;
      use.site = as_access;
      access(block, use);
    }

    if (request.is_after || site.kind == Kind::await) {
      block.order.acquire(request);
      block.has_read_flag = block.has_read_flag || !request.is_shared();
    }
    if (request.is_access()) {
      access(block, request);
    }
    if (site.is_bulk && site.kind == Kind::load && request.is_shared()) {
      for_each_lane(request.lanes,
                    [&](unsigned lane) { require_proxy_fence(block, request, lane); });
    }
    if (site.kind == Kind::signal ||
        (site.writes() && site.strength != Strength::plain && !request.is_after)) {
      block.order.release(request);
    } else if (site.kind == Kind::fence) {
      block.order.fence(request);
    } else if (site.kind == Kind::proxy_fence) {
      block.common->proxy_fenced.join(block.order.tell(request).known);
    } else if (site.has_mask() || site.kind == Kind::barrier || site.kind == Kind::arrive) {
      if (const auto complete = block.meetings.arrive(request)) {
        block.order.meet(*complete, request.time);
      }
    } else if (Copies::concerns(site)) {
      for_each_lane(request.lanes, [&](unsigned lane) {
        block.common->copies.follow(request, lane, block.order);
      });
    } else if (site.kind == Kind::cluster_arrive) {
      block.common->cluster.arrive(request);
    } else if (site.kind == Kind::cluster_wait) {
      block.common->cluster.wait(request);
    }
  }

  void require_known(const Request& request) {
    const Site& site = *request.site;
    for_each_lane(site.is_bulk ? request.lanes : 0,
                  [&](unsigned lane) { bulk_bytes_ += request.bytes_of(lane); });
    if (bulk_bytes_ > harness::access_log::most_bytes) {
      throw Incomplete{"A kernel's bulk copies move too many bytes for the analysis to follow."};
    }
    // Other clusters can reach global memory too, and are outside such an access's scope.
    const bool is_unknown = site.kind == Kind::unknown ||
                            (site.is_cluster_scope && site.is_access() && !request.is_shared());
    if (is_unknown && !(site.is_library && kernel_->is_from_library())) {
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
          (is_shared ? block.common->shared : global_).add(request, lane, block.order, on_race);
      if (is_shared && kernel_->has_clusters()) {
        block.common->cluster.note_shared_access(request, lane);
      }
      if (!was_written && is_shared && options_.reports_unwritten_reads && !unwritten_read_ &&
          uses_old_value(*request.site)) {
        unwritten_read_ = {request, lane};
      }
    });
    if (request.site->is_extern) {
      block.extern_arrays.note(request, *findings_);
    }
  }

  // The fence may be that of any thread which knows of the write. A write that the copy's own
  // thread does not know of has been reported as a race.
  void require_proxy_fence(const Block& block, const Request& copy, unsigned lane) {
    const std::uint64_t address = copy.operands_of(lane).address;
    std::optional<Access> unfenced;
    block.common->shared.for_each_write(address, copy.bytes_of(lane), [&](const Access& write) {
      const Moment moment{write.block, write.thread, write.request};
      const Kind kind = kernel_->at(write.request).site->kind;
      if ((kind == Kind::store || kind == Kind::atomic) &&
          !covers(block.common->proxy_fenced, moment) &&
          block.order.is_known(moment, copy.thread(lane))) {
        unfenced = write;
      }
    });
    if (!unfenced || !findings_->is_new("proxy-race", copy.place->where)) {
      return;
    }
    const Request write = kernel_->at(unfenced->request);
    findings_->add(
        {.id = "proxy-race",
         .message = fmt::format("A bulk copy may miss what a thread has written, in `{}`.",
                                kernel_->name()),
         .where = copy.place->where},
        {findings_->name_of(address, copy.site->array),
         {Party{describe_thread(*kernel_, unfenced->block, unfenced->thread),
                action_of(*write.site), write.place->where},
          Party{"the bulk copy", "reads", copy.place->where}},
         "A barrier orders writes only for other threads. A bulk copy also needs a "
         "fence.proxy.async after them."});
  }

  void finish_cluster(std::uint32_t first_block) {
    Common& common = clusters_.at(first_block);
    if (!options_.is_stalled && !options_.may_be_cut_off) {
      common.cluster.finish();
    }
    for (const std::uint32_t index : common.blocks) {
      finish(blocks_.at(index));
      blocks_.erase(index);
    }
    clusters_.erase(first_block);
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
  std::unordered_map<std::uint32_t, Common> clusters_;  // By their first blocks.
  std::unordered_map<std::uint32_t, Block> blocks_;
  std::uint64_t bulk_bytes_ = 0;
  std::optional<std::pair<Request, unsigned>> unwritten_read_;
};

}  // namespace

void analyse_kernel(const Kernel& kernel, const KernelOptions& options, Findings& findings) {
  Replay{kernel, options, findings}.run();
}

}  // namespace warpbook::trace
