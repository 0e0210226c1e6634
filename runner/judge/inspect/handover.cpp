#include "judge/inspect/rules.hpp"

#include "judge/trace/rewrite/opcode.hpp"
#include "judge/trace/rewrite/registers.hpp"

namespace warpbook {

std::optional<Diagnosis> check_handover(std::span<const ptx::Module> optimized,
                                        const Answer& answer) {
  const auto has_order = [&](std::string_view order) {
    const auto gives_it = [&](const ptx::Function&, const ptx::Instruction& instruction) {
      return trace::Opcode{instruction}.has_any({order, "acq_rel", "fence", "membar"});
    };
    return find_instruction(optimized, answer, gives_it).has_value();
  };
  const bool releases = has_order("release");
  if (releases && has_order("acquire")) {
    return std::nullopt;
  }
  // A wider load may be of a word that holds the flag too.
  const auto loads_result = [](const ptx::Function& function, const ptx::Instruction& instruction) {
    const trace::Opcode opcode{instruction};
    return opcode.name() == "ld" && opcode.has("relaxed") && opcode.bytes() <= sizeof(int) &&
           !trace::may_be_tested(function, instruction);
  };
  const auto where = find_instruction(optimized, answer, loads_result);
  if (!where) {
    return std::nullopt;
  }
  return Diagnosis{"relaxed-handover",
                   "A result is loaded apart from its flag, and nothing orders the two.",
                   {releases ? "There is a release, but no acquire to go with it."
                             : "There is no release and no fence."},
                   *where};
}

}  // namespace warpbook
