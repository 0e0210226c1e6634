// Finds barriers and warp functions that some of a block's threads go around.
//
// A thread that has returned is not waited for, so missing a barrier is no fault by itself. It is
// one if the thread waits somewhere else, or goes on to the code that follows the barrier.
#pragma once

#include <vector>

#include "judge/trace/analysis/findings.hpp"
#include "judge/trace/analysis/meetings.hpp"

namespace warpbook::trace {

class Divergence {
 public:
  Divergence(const Kernel& kernel, Findings& findings);

  // For every request of the block, after the meetings that it ends.
  void note(const Request& request);
  void note_end(const Meeting& meeting);
  // For a kernel that came to a standstill with these meetings under way.
  void note_stall(const std::vector<Meeting>& open);

 private:
  // A thread that was not at a meeting which named it.
  struct Absence {
    Request arrival;
    unsigned thread;
    const Site* went_to;  // The last thing that it did.
  };

  void check_masks(const Request& request);
  void report(const Request& arrival, unsigned absent, const Site& elsewhere);

  const Kernel* kernel_;
  Findings* findings_;
  std::vector<const Site*> last_places_;  // For each thread.
  Threads asked_for_mask_{};
  Threads absent_{};  // Taken to have returned, until they are seen again.
  std::vector<Absence> absences_;
};

}  // namespace warpbook::trace
