#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "judge/result.hpp"

namespace warpbook {

// One claim about the workbook, and whether it held: passed, failed, or not_run if it was skipped.
struct Proof {
  std::string name;
  Verdict verdict = Verdict::passed;
  std::string detail{};            // Why it failed or was skipped.
  std::optional<Result> result{};  // If it is about an answer.
  std::string output{};            // If it is about an example.
  std::size_t gpu_bytes = 0;  // The most that a right answer's cases took, but for `may_skip` ones.
};

struct Tally {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t skipped = 0;

  explicit Tally(std::span<const Proof> proofs) {
    for (const Proof& proof : proofs) {
      passed += proof.verdict == Verdict::passed ? 1 : 0;
      skipped += proof.verdict == Verdict::not_run ? 1 : 0;
    }
    failed = proofs.size() - passed - skipped;
  }
};

}  // namespace warpbook
