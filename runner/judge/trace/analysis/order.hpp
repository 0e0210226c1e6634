// Which accesses of a kernel happen before which, by CUDA's memory model.
//
// A barrier orders a block, and __syncwarp the lanes in its mask. Between any two threads, a fence
// and then an atomic or volatile write *release* what came before them. Reading that location and
// then a fence *acquire* it. A release or acquire operation has its fence built in.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "judge/trace/analysis/clock.hpp"
#include "judge/trace/analysis/meetings.hpp"

namespace warpbook::trace {

struct Moment {
  std::uint32_t block;
  unsigned thread;
  Time time;
};

// The copies that complete on one mbarrier count as a thread of their own, since not even the
// thread that began them knows of them without a wait. `mbarrier` is a number from 1 to 255.
unsigned copying_thread(std::uint8_t mbarrier);
// A clock that knows of that moment, and of nothing else but the thread's past.
Clock clock_after(const Moment& moment);
bool covers(const Clock& clock, const Moment& moment);

// What threads have told each other through one memory, for each address.
struct Signals {
  std::unordered_map<std::uint64_t, Clock> released;
  // The atomic whose thread took it for the last one there, and went on to a plain access.
  std::unordered_map<std::uint64_t, Moment> last_atomic;
};

// What the threads of one block know.
class BlockOrder {
 public:
  struct View {
    Clock known;
    Clock signalled;          // Acquired from another block, but with no fence after it yet.
    Clock fenced;             // What the next write to a flag releases to this block,
    Clock fenced_for_device;  // and to all blocks.

    // When a lane last fenced. Its own accesses enter the two clocks above only if they are needed,
    // and as one key if its whole warp has fenced.
    Time fenced_at = 0;
    Time fenced_for_device_at = 0;

    void join(const View& other);
    void add_fenced(std::uint64_t key, const View& lane);
  };

  // `device` is shared by all blocks of the kernel, and `cluster` by those of a cluster, if any.
  BlockOrder(const Kernel& kernel, std::uint32_t block, Signals& device, Signals* cluster);

  // Whether `earlier` happens before what `thread` does now.
  [[nodiscard]] bool is_known(const Moment& earlier, unsigned thread) const;
  // Whether it would, after a fence. That is enough for a write, and for a load that skips L1.
  [[nodiscard]] bool is_signalled(const Moment& earlier, unsigned thread) const;
  // Whether the two are lanes that have met in a shuffle or a vote since. That passes on no writes.
  // But a pipeline of lanes may hand on what it has read, and then overwrite it.
  [[nodiscard]] bool has_exchanged(const Moment& earlier, unsigned thread) const;
  // Whether `thread` knows of an atomic or a volatile read of `address` after that time. Such a
  // read orders the atomic writes before it, to that address alone, with no fence. Of the atomics
  // that overlap in the log any may be the last, but only one, so the first to ask gets that place.
  [[nodiscard]] bool has_observed(std::uint64_t address, Time write, unsigned thread);

  void meet(const Meeting& meeting, Time now);
  void fence(const Request& request);
  // For each lane's address.
  void release(const Request& request);
  void acquire(const Request& request);

  // All that the request's lanes have done and know, for other blocks to learn.
  [[nodiscard]] View tell(const Request& request) const;
  void learn(unsigned thread, const View& view) { view_of(thread).join(view); }

 private:
  struct Warp {
    Time synced = 0;                                     // Its last __syncwarp of all lanes.
    std::unique_ptr<std::array<View, warp_size>> lanes;  // What they have beyond the block's view.
    std::map<std::uint32_t, Time> exchanged;  // The last shuffle or vote of each set of lanes.
  };

  struct Observation {
    Moment moment;
    bool has_written;
  };

  View& view_of(unsigned thread);
  [[nodiscard]] const View* find_view(unsigned thread) const;
  [[nodiscard]] View whole_view(unsigned thread) const;
  // What every lane of the warp knows.
  [[nodiscard]] Clock past_of(unsigned warp) const;
  [[nodiscard]] View views_of(const Meeting& meeting) const;

  const Kernel* kernel_;
  std::uint32_t block_;
  Time barrier_ = 0;  // The last one for the whole block.
  View common_;
  std::vector<Warp> warps_;
  // The latest of those reads, by address and thread. The block as a whole counts as one more
  // thread.
  std::map<std::pair<std::uint64_t, unsigned>, Observation> observations_;
  Signals own_signals_;
  Signals* device_signals_;
  Signals* cluster_signals_;
};

}  // namespace warpbook::trace
