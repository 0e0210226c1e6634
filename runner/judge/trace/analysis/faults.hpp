// Finds the races and the undefined behaviour in a log. Nothing here needs a GPU.
#pragma once

#include <span>

#include "judge/trace/analysis/findings.hpp"

namespace warpbook::trace {

struct Faults {
  std::vector<Finding> findings{};  // In the order in which they happened.
  std::string why_incomplete{};     // Empty if all that ran was analysed.
  bool used_active_mask = false;
  bool used_order_of_lanes = false;  // Lanes of one warp used what an atomic on one place returned.
};

Faults find_faults(std::span<const Call> calls, const Sites& sites, const Answer& answer,
                   const Locate& locate);

// Why a part of what ran is not in the log, or "".
std::string gap_in(std::span<const Call> calls, const Sites& sites);

}  // namespace warpbook::trace
