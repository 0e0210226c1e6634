// The recorder. The build makes PTX of this file. The trace stage puts that in front of an answer's
// PTX, and a call to it beside each instruction of interest.
#include <cstdint>

#include "harness/protocol/access_log.hpp"

using namespace harness::access_log;

extern "C" {
// Null while nothing is being traced. The host finds it by this name.
__device__ DeviceLog* warpbook_log;
// For each late block: set whenever a thread gets a new value from an atomic or a flag. Nothing
// else counts, since a waiting loop may also fence, or load what it compares with.
__device__ unsigned warpbook_has_news[2];
}

namespace {

constexpr unsigned warp_size = 32;

__device__ unsigned thread_in_block() {
  return threadIdx.x + (blockDim.x * (threadIdx.y + (blockDim.y * threadIdx.z)));
}

__device__ unsigned block_in_grid() {
  return blockIdx.x + (gridDim.x * (blockIdx.y + (gridDim.y * blockIdx.z)));
}

__device__ std::uint64_t grid_id() {
  std::uint64_t id = 0;
  asm("mov.u64 %0, %%gridid;" : "=l"(id));
  return id;
}

// As grid_group::is_valid() tells it: the driver then passes the address of a workspace.
__device__ bool is_cooperative_launch() {
  unsigned high = 0;
  unsigned low = 0;
  asm("mov.u32 %0, %%envreg1;" : "=r"(high));
  asm("mov.u32 %0, %%envreg2;" : "=r"(low));
  return (high | low) != 0;
}

__device__ std::uint64_t thread_in_grid() {
  return (std::uint64_t{block_in_grid()} * blockDim.x * blockDim.y * blockDim.z) +
         thread_in_block();
}

__device__ ThreadState& own_state(const DeviceLog& log) {
  return log.threads[thread_in_grid() % thread_states];
}

// A thread that waits for a flag or a lock reads the same value over and over, and would fill the
// log. From the second time on, such a read and the atomic that goes with it are left out.
__device__ bool is_repeat(ThreadState& state, unsigned site, unsigned how, Operands operands) {
  constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
  const std::uint64_t polled =
      (((((grid_id() * mixer) + thread_in_grid()) * mixer + site) * mixer) + operands.address) | 1U;
  if ((how & before_poll) != 0) {
    return state.polled == polled && state.is_spinning != 0;
  }
  if ((how & after_poll) == 0) {
    state.polled = 0;
    return false;
  }
  const bool repeats = state.polled == polled && state.value == operands.value;
  state.polled = polled;
  state.value = operands.value;
  state.is_spinning = repeats ? 1 : 0;
  return repeats;
}

// All of the request's lanes call this together. One of them reserves room for all.
__device__ void append(DeviceLog& log, Request request, Operands operands) {
  const unsigned lane = thread_in_block() % warp_size;
  const int rank = __popc(request.lanes & ((1U << lane) - 1));
  const int leader = __ffs(static_cast<int>(request.lanes)) - 1;
  const Operands leaders{__shfl_sync(request.lanes, operands.address, leader),
                         __shfl_sync(request.lanes, operands.value, leader)};
  const bool is_like_leader =
      operands.address == leaders.address && operands.value == leaders.value;
  request.is_uniform = __all_sync(request.lanes, is_like_leader ? 1 : 0) != 0;
  const int different = request.is_uniform ? 1 : __popc(request.lanes);
  const int count = request.has_operands ? different : 0;

  unsigned long long at = 0;
  if (rank == 0) {
    at = atomicAdd(&log.used, 1 + count);
  }
  at = __shfl_sync(request.lanes, at, leader);
  if (at >= log.capacity) {
    return;
  }
  if (rank == 0) {
    log.slots[at].request = request;
  }
  if (rank < count) {
    log.slots[at + 1 + rank].operands = operands;
  }
}

}  // namespace

extern "C" __device__ __noinline__ void warpbook_note_call(unsigned site) {
  if (const DeviceLog* log = warpbook_log) {
    own_state(*log).caller = site;
  }
}

// Holds blocks 1 and 2 back until the others have ended or are stuck, which a GPU may do too. Then
// it records `site`. Block 2 waits twice as long, so that block 1 has a block to wait for as well.
// It counts turns and not time, since other programs may have the GPU for a while.
extern "C" __device__ __noinline__ void warpbook_start_late(unsigned site) {
  DeviceLog* const log = warpbook_log;
  const unsigned block = block_in_grid();
  if (log == nullptr || (block != 1 && block != 2) || is_cooperative_launch()) {
    return;
  }
  if (thread_in_block() == 0) {
    constexpr unsigned quiet_turns = 5000;
    constexpr unsigned turn_nanoseconds = 2000;
    for (unsigned quiet = 0; quiet < block * quiet_turns;) {
      __nanosleep(turn_nanoseconds);
      quiet = atomicExch(&warpbook_has_news[block - 1], 0) == 0 ? quiet + 1 : 0;
    }
    append(*log, {site, 0, 0, false, false, false, grid_id(), block, 1}, {});
  }
  __syncthreads();
}

// Lanes whose predicate is off call this too, with `is_on` zero, so that the warp stays together.
extern "C" __device__ __noinline__ void warpbook_record(unsigned is_on, unsigned site, unsigned how,
                                                        unsigned alignment, std::uint64_t address,
                                                        std::uint64_t value) {
  DeviceLog* const log = warpbook_log;
  if (log == nullptr) {
    return;
  }
  const unsigned together = __activemask();
  const auto* pointer =
      reinterpret_cast<const void*>(address);  // NOLINT(performance-no-int-to-ptr)
  const bool is_memory = (how & in_memory) != 0;
  const bool is_shared = is_memory && __isShared(pointer) != 0;
  const bool is_misaligned = is_memory && (address & (alignment - 1)) != 0;
  const bool is_wanted = is_on != 0 && (!is_memory || is_misaligned || __isLocal(pointer) == 0);
  const Operands operands{
      is_shared ? __cvta_generic_to_shared(pointer) | in_shared_memory : address, value};
  ThreadState& state = own_state(*log);
  if (is_wanted && (how & after_poll) != 0 && value != state.value) {
    warpbook_has_news[0] = warpbook_has_news[1] = 1;
  }
  const bool is_kept = is_wanted && !is_repeat(state, site, how, operands);
  const std::uint64_t caller = state.caller;

  // Lanes that came from different places, or that use different memories, are separate requests.
  const std::uint64_t kind = (((caller << site_bits) | site) << 8U) | how;
  const unsigned lanes =
      __match_any_sync(together, is_kept ? (kind << 1U) | (is_shared ? 1 : 0) : UINT64_MAX);
  if (is_kept) {
    append(*log,
           {site, caller, thread_in_block() / warp_size, (how & with_operands) != 0, false,
            (how & after_poll) != 0, grid_id(), block_in_grid(), lanes},
           operands);
  }
  __syncwarp(together);

  const bool is_full = *static_cast<volatile unsigned long long*>(&log->used) > log->capacity;
  if (is_full || (is_wanted && (is_misaligned || (how & ends_thread) != 0))) {
    asm volatile("exit;");
  }
}
