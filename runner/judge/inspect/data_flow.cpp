#include "judge/inspect/data_flow.hpp"

#include <algorithm>
#include <set>

#include "judge/ptx/left_out.hpp"
#include "judge/ptx/members.hpp"
#include "judge/ptx/source.hpp"
#include "judge/ptx/unwritten.hpp"

namespace warpbook {
namespace {

Diagnosis describe(const ptx::UnwrittenRead& read, SourceLine where) {
  if (read.certainty == ptx::Certainty::certain) {
    return {"uninitialized-value",
            read.space == ptx::Space::local
                ? "A member or an element is used here before it has been given a value."
                : "A variable is used here before it has been given a value.",
            {read.space == ptx::Space::local
                 ? "No path writes it first. A constructor sets only the members that it names."
                 : "No path through the function writes it first, so it holds whatever its "
                   "register held."},
            std::move(where)};
  }
  if (read.space == ptx::Space::shared) {
    return {"uninitialized-shared-memory",
            "Shared memory may be read here before it has been written.",
            {},
            std::move(where)};
  }
  return {"uninitialized-value",
          read.space == ptx::Space::local
              ? "A local array or struct may be read here before it has been written."
              : "On some path, a variable is used here before it has been given a value.",
          {},
          std::move(where)};
}

class UnwrittenSearch {
 public:
  UnwrittenSearch(const ptx::Module& module, const Answer& answer, Inspected& inspected)
      : module_{&module}, answer_{&answer}, inspected_{&inspected} {}

  void search(const ptx::Function& function) {
    if (std::ranges::all_of(function.instructions, [&](const ptx::Instruction& instruction) {
          return ptx::source_of(instruction.place, *module_, *answer_).file.empty();
        })) {
      return;  // The whole function is library code.
    }
    const auto reads = ptx::find_unwritten_reads(*module_, function);
    inspected_->needs_prefilled_run |= function.frame_bytes > 0 || !reads;
    if (!reads) {
      inspected_->mark_not_run("`" + demangle(function.name) +
                               "` is too large for the search for unset variables. Split it into "
                               "smaller functions.");
      return;
    }
    // Members that this cannot follow are left to the prefilled run, as is any stack frame.
    std::optional<ptx::Function> flat = ptx::with_members_in_registers(*module_, function);
    if (flat) {
      report_members(*flat, ptx::Certainty::certain);
    }
    for (const ptx::UnwrittenRead& read : *reads) {
      inspected_->needs_prefilled_run |= read.space != ptx::Space::shared;
      report(function, read);
    }
    if (flat) {
      ptx::give_each_member_a_dead_write(*flat);
      report_members(*flat, ptx::Certainty::possible);
    }
  }

 private:
  // Structs are often filled in part, so only a member that is unset on every path is reported.
  void report_members(const ptx::Function& flat, ptx::Certainty as) {
    for (const ptx::UnwrittenRead& read :
         ptx::find_unwritten_reads(*module_, flat).value_or(std::vector<ptx::UnwrittenRead>{})) {
      if (read.certainty == ptx::Certainty::certain) {
        report(flat, {as, ptx::Space::local, read.instruction});
      }
    }
  }

  // The write may be in code that `if constexpr` or #if left out, as the use then is at run time.
  [[nodiscard]] bool may_be_written_elsewhere(const ptx::Function& function,
                                              const std::string& file) const {
    std::set<int> compiled;
    for (const ptx::Instruction& instruction : function.instructions) {
      if (const SourceLine line = ptx::source_of(instruction.place, *module_, *answer_);
          line.file == file) {
        compiled.insert(line.number);
      }
    }
    return ptx::leaves_out_a_write(answer_->sources.at(file), compiled);
  }

  void report(const ptx::Function& function, ptx::UnwrittenRead read) {
    const SourceLine where = ptx::source_of(read.instruction->place, *module_, *answer_);
    StageResult& stage = inspected_->result;
    const auto is_here = [&](const Diagnosis& seen) {
      return seen.where.file == where.file && seen.where.number == where.number;
    };
    // A library's code, inlined here, may do such things on purpose.
    if (where.file.empty() || read.certainty == ptx::Certainty::unlikely ||
        (stage.diagnosis && is_here(*stage.diagnosis))) {
      return;
    }
    if (read.certainty == ptx::Certainty::certain &&
        may_be_written_elsewhere(function, where.file)) {
      read.certainty = ptx::Certainty::possible;
    }
    if (read.certainty == ptx::Certainty::certain && !stage.diagnosis) {
      inspected_->fail(describe(read, where));
    } else if (std::ranges::none_of(stage.warnings, is_here)) {
      stage.warnings.push_back(describe(read, where));
    }
  }

  const ptx::Module* module_;
  const Answer* answer_;
  Inspected* inspected_;
};

}  // namespace

Inspected inspect_data_flow(std::span<const ptx::Module> unoptimized, const Answer& answer) {
  Inspected inspected;
  for (const ptx::Module& module : unoptimized) {
    for (const ptx::Function& function : module.functions) {
      UnwrittenSearch{module, answer, inspected}.search(function);
    }
  }
  return inspected;
}

}  // namespace warpbook
