// Rewrites PTX so that it records what its threads do.
#pragma once

#include <string>

#include "course/answer.hpp"
#include "judge/trace/site.hpp"

namespace warpbook::trace {

struct Instrumentation {
  std::string recorder;  // The PTX of record.cu.
  // For PTX built with -G, which does what the source says: shifts and array indices are checked.
  bool checks_operands = false;
  // __activemask() returns the calling lane alone, as it may whenever a warp has diverged.
  bool splits_warps = false;
  // The odd lanes make an atomic addition before the even ones, as a GPU is free to have it.
  bool reorders_atomics = false;
  Strings marked{};  // Patterns of further instructions to record.
  // Also record what a cp.async with a fourth operand reads, where that is its full size.
  bool records_all_sources = false;
  bool starts_blocks_late = false;
  bool records_bit_tests = false;
  bool has_other_files = false;  // The program has more than one .cu file.
};

// Adds the file's sites to `sites`, which starts with one of the kind `none`. Throws Error if there
// are more than the log can number.
std::string instrument(const std::string& text, const Instrumentation& options,
                       const Answer& answer, Sites& sites);

}  // namespace warpbook::trace
