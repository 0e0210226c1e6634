// Starts an exercise's referee on an answer's program, and reads what the referee reports.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "judge/compile/build.hpp"
#include "judge/run/report.hpp"

namespace warpbook {

// `count` seeds in a row. One process tries them all, since starting CUDA is most of a run's cost.
struct Seeds {
  std::uint32_t first;
  std::uint32_t count = 1;
};

// One start of a referee.
struct Run {
  Stage stage;  // run, sanitize, trace or time.
  Seeds seeds;
  std::vector<Case> cases;
  std::string flavour = Build::release;
  Strings sanitizer{};                 // To start the answer's program under, with its options.
  double slowdown = 1;                 // What the time limit is multiplied by.
  bool finds_causes = true;            // Whether the referee repeats a failed case to learn why.
  std::function<void()> on_failure{};  // Called once, as soon as a case has failed.
  // Told how many cases have passed or been skipped so far.
  std::function<void(std::size_t)> on_progress{};
  bool is_under_tool = false;  // A person is at a debugger or a profiler.
  Path trace_file{};           // Where the subject writes its access log.
};

// The innermost frame of a call stack that is in one of the learner's files.
SourceLine locate(const Build& build, const std::string& flavour,
                  const std::vector<std::uint64_t>& call_site);

Command command_for(const Build& build, const Run& run);

Outcome run_referee(const Build& build, const Run& run);

inline StageResult run_cases(const Build& build, const Run& run) {
  return run_referee(build, run).result;
}

}  // namespace warpbook
