// From PTX back to the lines of an answer.
#pragma once

#include "course/answer.hpp"
#include "judge/ptx/ptx.hpp"
#include "judge/result.hpp"

namespace warpbook::ptx {

// Empty unless the place is in one of the answer's sources.
SourceLine source_of(const FileLine& place, const Module& module, const Answer& answer);

// An intrinsic is defined in one of the toolkit's headers. This gives the line that it was inlined
// into.
SourceLine source_with_callers(const Instruction& instruction, const Module& module,
                               const Answer& answer);

}  // namespace warpbook::ptx
