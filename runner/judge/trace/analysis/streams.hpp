// Finds races between kernels and copies in different streams, and between those and host code.
#pragma once

#include <deque>
#include <map>

#include "judge/trace/analysis/clock.hpp"
#include "judge/trace/analysis/findings.hpp"
#include "judge/trace/analysis/spans.hpp"

namespace warpbook::trace {

class Streams {
 public:
  explicit Streams(Findings& findings) : findings_{&findings} {}

  // For each event of a call, in order. `kernels` are those in its payload.
  void add(const Entry& entry, std::vector<Kernel> kernels);

 private:
  enum Use : std::uint8_t { read, written, atomic };  // Volatile counts as atomic.

  // A launch, a copy or an access by the host.
  struct Work {
    const Entry* entry;
    std::vector<Kernel> kernels;
    Time time;
    std::optional<std::array<Spans, 3>> footprint{};  // By Use. Made when first needed.
    bool signals_host = false;                        // Known along with the footprint.

    const std::array<Spans, 3>& spans();
  };
  struct Stream {
    Clock clock;  // What its next work waits for.
    bool is_blocking = true;
    std::deque<Work> pending;  // What the host has not waited for.
  };

  static Use use_of(const Site& site);
  Stream& advance(const Entry& entry);
  void wait_for(const Clock& clock);
  void check(Work& work, const Clock& clock);
  void compare(Work& earlier, Work& later);
  [[nodiscard]] Party party_of(const Work& work, Use use, std::uint64_t address) const;

  Findings* findings_;
  Time now_ = 0;
  std::uint64_t rows_ = 0;
  Clock host_;
  std::map<std::uint64_t, Stream> streams_;
  std::map<std::uint64_t, Clock> events_;
  std::map<std::uint64_t, std::pair<std::uint64_t, Time>> allocations_;  // Their end, and when.
  std::vector<std::array<decltype(Entry::call_site), 2>> reported_;
};

}  // namespace warpbook::trace
