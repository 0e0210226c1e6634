// Takes a program through every stage that can say something about it without a check of its
// values, and keeps all that they find.
#pragma once

#include "judge/stage.hpp"
#include "judge/trace/examine.hpp"

namespace warpbook {

struct Diagnosed {
  Verdict verdict = Verdict::error;
  std::string reason{};  // For not_run and error.
  std::vector<StageResult> stages{};
  std::vector<trace::Finding> findings{};  // The leading one first.
  bool has_run = false;                    // To its end, so that it can be run again.
};

Diagnosed diagnose(const Build& build, const Submission& submission,
                   const std::optional<std::string>& check_problem);

}  // namespace warpbook
