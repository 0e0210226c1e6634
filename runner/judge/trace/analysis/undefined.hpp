// Undefined behaviour that one request shows by itself, and misuse of shared memory.
#pragma once

#include <unordered_map>

#include "judge/trace/analysis/findings.hpp"

namespace warpbook::trace {

// Reports a wide shift, an index out of range or a misaligned access. Returns whether the recorder
// then ended the thread, after which the kernel's record means little.
bool check_operands(const Kernel& kernel, const Request& request, Findings& findings);

// All `extern __shared__` arrays begin at one address. This finds a value that is stored through
// one, overwritten through another before anyone reads it, and then read through the first.
class ExternArrays {
 public:
  void note(const Request& request, Findings& findings);

 private:
  struct Slot {
    const Site* writer = nullptr;
    const Site* overwritten = nullptr;
    bool was_read = false;
  };
  std::unordered_map<std::uint64_t, Slot> slots_;
};

}  // namespace warpbook::trace
