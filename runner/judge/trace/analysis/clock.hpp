#pragma once

#include <cstdint>
#include <memory>

#include "judge/trace/log.hpp"

namespace warpbook::trace {

// A vector clock: for each key, the time before which all of its accesses are known to be done.
//
// A grid may have a million threads, each with a clock. So a clock is an immutable binary trie that
// shares its nodes with the clocks that it was made from. A copy is free, and a join skips whatever
// the two share.
class Clock {
 public:
  Clock() = default;
  Clock(std::uint64_t key, Time time);

  // 0 if the key is not there.
  [[nodiscard]] Time at(std::uint64_t key) const { return root_ ? find(key) : 0; }
  [[nodiscard]] bool is_empty() const { return !root_; }

  // Keeps the later time of each key. Throws Incomplete if all clocks together grow too large.
  void join(const Clock& other) {
    if (other.root_ && other.root_ != root_) {
      root_ = merge(root_, other.root_);
    }
  }

 private:
  class Node;
  using Tree = std::shared_ptr<const Node>;

  [[nodiscard]] Time find(std::uint64_t key) const;
  static Tree merge(const Tree& one, const Tree& other);

  Tree root_;
};

}  // namespace warpbook::trace
