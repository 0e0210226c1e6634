// Everything a check needs. docs/writing-exercises.md shows how the parts fit together.
#pragma once

#include <doctest/doctest.h>

#include "harness/referee/buffer.hpp"
#include "harness/referee/bulk.hpp"
#include "harness/referee/call.hpp"
#include "harness/referee/inputs.hpp"
#include "harness/referee/memory.hpp"
#include "harness/referee/outcome.hpp"
#include "harness/referee/remote.hpp"
#include "harness/referee/shrink.hpp"
#include "harness/referee/text.hpp"
#include "harness/referee/timing.hpp"

namespace harness {

// Written after a case's name, as in TEST_CASE("name" * large). The runner reads the tags from the
// check's source to learn which cases each stage must report, so they do nothing in here.
struct Tag {
  template <typename TestCase>
  void fill(TestCase& /*unused*/) const {}
};

inline constexpr Tag large;      // Too slow for a sanitizer: only the run stage has it.
inline constexpr Tag untraced;   // Makes too many accesses for the trace stage.
inline constexpr Tag may_skip;   // May call skip() on a GPU that cannot run it.
inline constexpr Tag timed;      // Belongs to the time stage alone.
inline constexpr Tag ruins_gpu;  // Provokes a sticky error, so it gets a process of its own.

}  // namespace harness
