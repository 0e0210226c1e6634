#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "machine/setup.hpp"
#include "verify/proof.hpp"

namespace warpbook {

struct Verification {
  Strings names{};          // Exercises and chapters. None means the whole course.
  std::string match{};      // If set, a pattern: only the answers whose EXERCISE/VARIANT has it.
  bool only_right = false;  // Only the answers that must pass.
  bool quick = false;       // With no GPU, variants whose outcome needs one are not even compiled.
  std::uint32_t seed = 0;
  std::uint32_t repeats = 1;  // Each answer is judged with this many seeds in a row.
  std::function<void(std::string_view)> on_build_output{};
  // Called as each proof ends, by one thread at a time.
  std::function<void(const Proof&, std::size_t done, std::size_t total)> on_proof{};
};

// Whether a result is the one that was expected. A result of not_run proves nothing either way,
// unless the stage that should have seen the mistake did run.
Proof hold_against(const Expectation& expected, std::string name, Result result);

// Fails the proof of a right answer if one of its cases would not fit a GPU with 4 GB.
Proof hold_to_memory_limit(const Exercise& exercise, Proof proof);

// Proves the workbook from its pristine files, whatever a learner has edited.
std::vector<Proof> verify(const Setup& setup, const Course& course, const Verification& options);

}  // namespace warpbook
