// What one block does from each barrier to the next.
#pragma once

#include <string>
#include <vector>

#include "judge/trace/log.hpp"

namespace warpbook::page {

struct Step {
  struct Action {
    SourceLine where;
    std::string what;  // "writes shared memory".
    std::size_t threads;
  };
  std::vector<Action> actions{};
  SourceLine barrier{};   // That ends it. The last step has none.
  std::string picture{};  // Which warp writes and reads each word of shared memory, if any does.
};

// The first steps of the kernel's first block.
std::vector<Step> steps_of(const trace::Kernel& kernel, std::size_t most);

}  // namespace warpbook::page
