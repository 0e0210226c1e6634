// Turns what a referee reported into a stage's result. Nothing here starts a process.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "judge/result.hpp"

namespace warpbook {

struct Outcome {
  StageResult result;
  std::vector<std::uint64_t> call_site{};  // Of the diagnosis, as offsets into the program.
  std::string sanitizer_log{};
  std::vector<std::vector<std::uint64_t>>
      warning_sites{};  // One for each of the result's warnings.
};

// Whether this part of a report has a finding.
inline bool reports_failure(std::string_view report) {
  return contains(report, R"("event":"finding")");
}

// How many cases this part of a report says have passed or been skipped.
inline std::size_t count_cases_behind(std::string_view report) {
  return static_cast<std::size_t>(std::ranges::count_if(lines_of(report), [](const auto& line) {
    return line.ends_with(R"("verdict":"passed"})") || line.ends_with(R"("verdict":"skipped"})");
  }));
}

// The referee's output is its report. A pass needs a report of a pass for each of `expected`,
// `rounds` times over.
Outcome interpret_run(Stage stage, const Finished& referee, const Exercise& exercise,
                      std::span<const Case> expected, std::uint32_t rounds = 1);

}  // namespace warpbook
