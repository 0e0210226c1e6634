#include "judge/trace/analysis/clock.hpp"

#include <bit>
#include <utility>

namespace warpbook::trace {
namespace {

thread_local std::size_t live_nodes = 0;

std::uint64_t bits_above(std::uint64_t bit, std::uint64_t key) { return key & ~((2 * bit) - 1); }

}  // namespace

// The keys below a node agree in all bits above `bit`, and that one picks the side. A leaf has no
// such bit, and `prefix` is its key.
class Clock::Node {
 public:
  Node(std::uint64_t prefix, std::uint64_t bit, Time time, Tree low, Tree high)
      : prefix{prefix}, bit{bit}, time{time}, low{std::move(low)}, high{std::move(high)} {
    constexpr std::size_t most_nodes = 8'000'000;  // About 700 MB.
    if (live_nodes == most_nodes) {
      throw Incomplete{"The threads signal each other too often for the analysis to follow."};
    }
    ++live_nodes;
  }
  ~Node() { --live_nodes; }
  Node(const Node&) = delete;
  Node(Node&&) = delete;
  Node& operator=(const Node&) = delete;
  Node& operator=(Node&&) = delete;

  std::uint64_t prefix;
  std::uint64_t bit;
  Time time;
  Tree low;
  Tree high;
};

Clock::Clock(std::uint64_t key, Time time)
    : root_{std::make_shared<const Node>(key, 0, time, nullptr, nullptr)} {}

Time Clock::find(std::uint64_t key) const {
  const Node* node = root_.get();
  while (node->bit != 0) {
    node = ((key & node->bit) == 0 ? node->low : node->high).get();
  }
  return node->prefix == key ? node->time : 0;
}

// NOLINTNEXTLINE(misc-no-recursion): a trie of 64-bit keys is at most 64 deep.
Clock::Tree Clock::merge(const Tree& one, const Tree& other) {
  if (!one || one == other) {
    return other;
  }
  const Tree& wide = one->bit >= other->bit ? one : other;
  const Tree& narrow = one->bit >= other->bit ? other : one;
  if (wide->bit == 0 && wide->prefix == narrow->prefix) {
    return one->time > other->time ? one : other;
  }
  if (wide->bit == 0 || bits_above(wide->bit, narrow->prefix) != wide->prefix) {
    const std::uint64_t bit = std::bit_floor(one->prefix ^ other->prefix);
    const bool one_is_low = (one->prefix & bit) == 0;
    return std::make_shared<const Node>(bits_above(bit, one->prefix), bit, 0,
                                        one_is_low ? one : other, one_is_low ? other : one);
  }
  Tree low = wide->low;
  Tree high = wide->high;
  if (wide->bit == narrow->bit) {
    low = merge(one->low, other->low);
    high = merge(one->high, other->high);
  } else {
    Tree& side = (narrow->prefix & wide->bit) == 0 ? low : high;
    side = merge(side, narrow);
  }
  for (const Tree* same : {&other, &one}) {
    if ((*same)->low == low && (*same)->high == high) {
      return *same;
    }
  }
  return std::make_shared<const Node>(wide->prefix, wide->bit, 0, std::move(low), std::move(high));
}

}  // namespace warpbook::trace
