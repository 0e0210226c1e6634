#include "judge/trace/analysis/races.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warpbook::trace {
namespace {

bool is_same_warp(const Access& one, const Access& other) {
  return one.block == other.block && one.thread / warp_size == other.thread / warp_size;
}

const char* cure_for(const Access& earlier, const Access& later, RaceReporter::Flag flag,
                     bool is_one_line, bool is_shared) {
  const bool both_write = earlier.writes && later.writes;
  if (earlier.mbarrier != 0) {
    return "The copy is complete only for threads that have waited for its phase of the mbarrier.";
  }
  if (earlier.done != earlier.request) {
    return "An asynchronous copy is complete only after a wait for it, and other threads need a "
           "barrier after that wait.";
  }
  if (std::min(earlier.strength, later.strength) == Strength::atomic) {
    return "An atomic with the scope of a block is not atomic for other blocks.";
  }
  if (flag == RaceReporter::Flag::released) {
    return "A flag passes between them, but the load may be served from a stale cache. It needs a "
           "__threadfence() after the flag is read, or an acquire.";
  }
  if (is_one_line && both_write) {
    return "Give each thread a place of its own, let just one of them write, or use an atomic.";
  }
  if (is_same_warp(earlier, later)) {
    return is_one_line
               ? "An atomic would order them, or a __syncwarp() between the read and the write."
               : "The lanes of a warp need not run in step. A __syncthreads() between the two "
                 "would order them, or a __syncwarp() if no other warp takes part.";
  }
  if (earlier.block == later.block) {
    return is_one_line
               ? "An atomic would order them, or a __syncthreads() between the read and the write."
               : "A __syncthreads() between the two would order them.";
  }
  if (is_shared) {
    return "A __syncthreads() joins one block alone. A cluster.sync() between the two would order "
           "them, or atomics for both.";
  }
  if (flag == RaceReporter::Flag::read && earlier.strength != Strength::atomic &&
      later.strength != Strength::atomic) {
    return "If a counter or a flag is meant to order them, it does so only with a __threadfence() "
           "before it is written and another after it is read, or with a release and an acquire.";
  }
  return "No barrier joins two blocks. Use atomics for both, separate arrays for input and output, "
         "or two launches.";
}

}  // namespace

RaceReporter::RaceReporter(const Kernel& kernel, Findings& findings)
    : kernel_{&kernel}, findings_{&findings}, is_from_library_{kernel.is_from_library()} {}

void RaceReporter::report(const Access& earlier, const Access& later, Flag flag) {
  const Request first = kernel_->at(earlier.request);
  const Request second = kernel_->at(later.request);
  // CUB's own kernels rely on more than the memory model promises, and no user can change them.
  if (is_from_library_ && first.site->is_library && second.site->is_library) {
    return;
  }
  const Operands one = first.operands_of(earlier.thread % warp_size);
  const Operands other = second.operands_of(later.thread % warp_size);
  const bool is_same_value = first.site->kind == Kind::store && second.site->kind == Kind::store &&
                             !second.site->is_bulk && one.address == other.address &&
                             one.value == other.value;
  const char* const id = second.is_shared() ? "shared-race" : "global-race";
  const auto [first_place, second_place] = std::minmax(first.place, second.place);
  const auto [entry, is_first] = seen_.try_emplace({first_place, second_place, id}, Seen{{}, true});
  entry->second.wrote_same_value &= is_same_value;
  if (!is_first || !findings_->is_new(id, first.place->where, second.place->where)) {
    return;
  }

  const char* racers = earlier.block == later.block ? "Two warps" : "Two blocks";
  racers = is_same_warp(earlier, later) ? "Two lanes of a warp" : racers;
  racers = earlier.done == Access::in_flight || earlier.mbarrier != 0 || second.site->is_bulk
               ? "A thread and an asynchronous copy"
               : racers;
  const auto party = [&](const Request& request, const Access& access) {
    return Party{describe_thread(*kernel_, access.block, access.thread), action_of(*request.site),
                 request.place->where};
  };
  // Of an atomic and a plain access, the plain one is at fault.
  const bool blames_first = second.place->where.file.empty() ||
                            (earlier.strength < later.strength && !first.place->where.file.empty());
  const bool is_one_line = describe(first.place->where) == describe(second.place->where);
  entry->second.finding = findings_->add(
      {.id = id,
       .message = fmt::format("{} race in {} memory, in `{}`.", racers,
                              second.is_shared() ? "shared" : "global", kernel_->name()),
       .where = (blames_first ? first : second).place->where},
      {findings_->name_of(other.address,
                          second.site->array.empty() ? first.site->array : second.site->array),
       {party(first, earlier), party(second, later)},
       cure_for(earlier, later, flag, is_one_line, second.is_shared())});
}

void RaceReporter::finish() {
  for (const auto& [places, seen] : seen_) {
    if (seen.finding && seen.wrote_same_value) {
      Diagnosis& diagnosis = findings_->all().at(*seen.finding).diagnosis;
      diagnosis.message += " Both wrote the same value, which is still a race.";
    }
  }
}

}  // namespace warpbook::trace
