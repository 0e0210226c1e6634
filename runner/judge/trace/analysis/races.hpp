// Reports the races within one kernel, and says what would order each.
#pragma once

#include <map>

#include "judge/trace/analysis/findings.hpp"
#include "judge/trace/analysis/shadow.hpp"

namespace warpbook::trace {

class RaceReporter {
 public:
  RaceReporter(const Kernel& kernel, Findings& findings);

  // What the later thread had seen of a flag.
  enum class Flag : std::uint8_t {
    none,
    read,      // Its block has read an atomic or a volatile variable.
    released,  // And the earlier thread wrote that after a fence.
  };
  void report(const Access& earlier, const Access& later, Flag flag);

  // Adds to each race between writes whether they always wrote the same value.
  void finish();

 private:
  struct Seen {
    std::optional<std::size_t> finding;
    bool wrote_same_value;
  };

  const Kernel* kernel_;
  Findings* findings_;
  bool is_from_library_;
  std::map<std::tuple<const Site*, const Site*, const char*>, Seen> seen_;
};

}  // namespace warpbook::trace
