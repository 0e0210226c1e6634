// Collects what the analysis finds, and puts threads, lines and addresses into words.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "course/answer.hpp"
#include "judge/trace/log.hpp"

namespace warpbook::trace {

// One of the two accesses of a race.
struct Party {
  std::string who;     // "thread 3 of block 0".
  std::string action;  // "writes".
  SourceLine where;
};

struct Race {
  std::string target;  // "counts[3]".
  std::array<Party, 2> parties;
  std::string cure;
};

struct Finding {
  Diagnosis diagnosis;
  std::optional<Race> race{};
};

// From the return addresses of a CUDA call to its line.
using Locate = std::function<SourceLine(const std::vector<std::uint64_t>& call_site)>;

// Names for the addresses of one call.
class Names {
 public:
  // Takes note of a buffer or an allocation, and ignores other events.
  void add(const Event& event);

  // "counts[3]", or the best that can be said. `array` is the name that the PTX shows, if any.
  [[nodiscard]] std::string of(std::uint64_t address, const std::string& array,
                               const Locate& locate) const;
  // That of the check's buffer there, or else 4.
  [[nodiscard]] std::uint64_t element_bytes_at(std::uint64_t address) const;
  // The bytes from there to the end of the buffer or allocation, if it is in one.
  [[nodiscard]] std::optional<std::uint64_t> room_at(std::uint64_t address) const;

 private:
  [[nodiscard]] const Event* find(std::uint64_t address) const;

  std::map<std::uint64_t, Event> regions_;
};

class Findings {
 public:
  Findings(const Answer& answer, Locate locate,
           std::chrono::nanoseconds time_limit = std::chrono::minutes{1});

  void begin(const Call& call);
  Names& names() { return names_; }
  [[nodiscard]] std::string name_of(std::uint64_t address, const std::string& array = "") const {
    return names_.of(address, array, locate_);
  }
  [[nodiscard]] SourceLine line_of(const Entry& entry) const;

  // Each kind of fault is reported once for each line, or pair of lines. This says whether it is
  // the first time, and there is room for more.
  bool is_new(const std::string& id, const SourceLine& one, const SourceLine& other = {});

  void add(Diagnosis diagnosis);
  // The evidence is made from `race`. Returns the finding's index.
  std::size_t add(Diagnosis diagnosis, const Race& race);

  [[nodiscard]] std::vector<Finding>& all() { return all_; }

  // Throws Incomplete once the analysis has used up its time. That is CPU time, so that a busy
  // machine gives the same verdict.
  void mind_the_time() const;

 private:
  const Answer* answer_;
  Locate locate_;
  const Call* call_ = nullptr;
  Names names_;
  Strings seen_;
  std::vector<Finding> all_;
  std::chrono::nanoseconds deadline_;
};

// "sum.cu:21".
std::string describe(const SourceLine& line);
// "thread 3 of block (1, 2)".
std::string describe_thread(const Kernel& kernel, std::uint32_t block, unsigned thread);
std::string action_of(const Site& site);

}  // namespace warpbook::trace
