#include "judge/inspect/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/ptx/source.hpp"
#include "platform/pattern.hpp"

namespace warpbook {
namespace {

std::optional<SourceLine> find_technique(const Technique& technique,
                                         std::span<const ptx::Module> modules,
                                         const Symbols& symbols, const Answer& answer) {
  if (technique.symbol.empty()) {
    const Pattern pattern{technique.instruction};
    return find_instruction(
        modules, answer, [&](const ptx::Function&, const ptx::Instruction& instruction) {
          return pattern.search(instruction.opcode + ' ' + join(instruction.operands, ", "))
              .has_value();
        });
  }
  const Pattern pattern{technique.symbol};
  const auto matches = [&](const std::string& name) { return pattern.search(name).has_value(); };
  const bool found = std::ranges::any_of(symbols.on_device, matches) ||
                     (!technique.on_device && std::ranges::any_of(symbols.in_objects, matches));
  return found ? std::optional{SourceLine{}} : std::nullopt;
}

// An architecture from the technique's `from` on, for which none of the files has the instruction.
std::optional<int> find_build_without(const Technique& technique,
                                      std::span<const ptx::Module> modules, const Answer& answer) {
  std::map<int, bool> has_it;
  for (const ptx::Module& module : modules) {
    if (technique.from > 0 && module.target >= technique.from) {
      has_it[module.target] |= find_technique(technique, {&module, 1}, {}, answer).has_value();
    }
  }
  const auto lacking =
      std::ranges::find_if(has_it, [](const auto& build) { return !build.second; });
  return lacking == has_it.end() ? std::nullopt : std::optional{lacking->first};
}

}  // namespace

std::optional<SourceLine> find_instruction(std::span<const ptx::Module> modules,
                                           const Answer& answer, const InstructionTest& fits) {
  std::optional<SourceLine> found;
  for (const ptx::Module& module : modules) {
    for (const ptx::Function& function : module.functions) {
      for (const ptx::Instruction& instruction : function.instructions) {
        if ((!found || found->file.empty()) && fits(function, instruction)) {
          found = ptx::source_with_callers(instruction, module, answer);
        }
      }
    }
  }
  return found;
}

Strings symbol_names(std::string_view listing) {
  // The name follows an address and a letter. A line that ends in a colon names an object file.
  constexpr std::size_t name_column = 19;
  Strings names;
  for (const std::string& line : lines_of(listing)) {
    if (line.size() > name_column && !line.ends_with(':')) {
      names.push_back(line.substr(name_column));
    }
  }
  return names;
}

Strings device_symbols(std::span<const ptx::Module> modules) {
  Strings names;
  for (const ptx::Module& module : modules) {
    for (const ptx::Function& function : module.functions) {
      names.push_back(demangle(function.name));
      std::ranges::transform(function.inlined, std::back_inserter(names), demangle);
    }
    for (const auto& [name, variable] : module.variables) {
      names.push_back(demangle(name) + variable.extent);
    }
  }
  return names;
}

std::optional<Diagnosis> check_techniques(const InspectRules& rules,
                                          std::span<const ptx::Module> optimized,
                                          const Symbols& symbols, const Answer& answer) {
  for (const Technique& technique : rules.forbidden) {
    if (const auto where = find_technique(technique, optimized, symbols, answer)) {
      return Diagnosis{"forbidden-technique", technique.message, {}, *where};
    }
  }
  for (const Technique& technique : rules.required) {
    if (!find_technique(technique, optimized, symbols, answer)) {
      return Diagnosis{"required-technique", technique.message};
    }
    if (const auto target = find_build_without(technique, optimized, answer)) {
      return Diagnosis{"required-technique",
                       technique.message,
                       {fmt::format("The build for compute_{} does not have it.", *target)}};
    }
  }
  return std::nullopt;
}

std::optional<Diagnosis> check_warp_masks(std::span<const ptx::Module> optimized,
                                          const Answer& answer) {
  // As a mask, each of these names a single lane, which has no other lane to exchange with.
  const auto is_lane_count = [](const std::string& operand) {
    return is_one_of(operand, {"4", "8", "16", "32", "WARP_SZ"});
  };
  const auto where = find_instruction(
      optimized, answer, [&](const ptx::Function& function, const ptx::Instruction& instruction) {
        if (!is_one_of(instruction.name(), {"shfl", "vote", "match", "redux"}) ||
            !contains(instruction.opcode, ".sync") || instruction.operands.empty()) {
          return false;
        }
        const std::string& mask = instruction.operands.back();
        const auto sets_mask = [&](const ptx::Instruction& other) {
          return !other.operands.empty() && other.operands.front() == mask;
        };
        const auto setter = std::ranges::find_if(function.instructions, sets_mask);
        return is_lane_count(mask) ||
               (std::ranges::count_if(function.instructions, sets_mask) == 1 &&
                setter->name() == "mov" && is_lane_count(setter->operands.back()));
      });
  if (!where) {
    return std::nullopt;
  }
  return Diagnosis{"wrong-warp-mask",
                   "A warp function is given a number of lanes where it wants a mask.",
                   {"A mask has one bit for each lane that takes part, so a whole warp is "
                    "0xFFFFFFFF. This one names a single lane."},
                   *where};
}

}  // namespace warpbook
