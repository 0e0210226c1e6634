// What the referee's parts share while one case runs. Checks have no use for it.
#pragma once

#include <cstddef>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "harness/protocol/services.hpp"
#include "harness/referee/diagnose/finding.hpp"

namespace harness {

struct State {
  Stage stage = Stage::run;
  std::mt19937_64 random{};
  Poisoned poisoned = Poisoned::everywhere();
  bool is_experiment = false;  // A repeat of a failed case, to learn about its cause.
  bool is_under_tool = false;  // In a debugger or a profiler.
  std::string case_name{};

  std::size_t calls = 0;
  std::size_t assertions = 0;
  std::optional<Finding> first_finding{};

  bool is_in_call = false;
  // The answer's allocations since the case began, or since leaks were last looked for.
  std::vector<Allocation> unfreed{};

  // Of the latest call.
  std::string input{};
  Trace trace{};
  bool needs_kernel = false;
};

inline State& state() {
  static State instance;
  return instance;
}

}  // namespace harness
