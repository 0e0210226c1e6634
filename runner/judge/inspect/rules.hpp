// Checks compiled code against an exercise's [inspect] rules. Nothing here starts a process.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "course/answer.hpp"
#include "judge/ptx/ptx.hpp"
#include "judge/result.hpp"

namespace warpbook {

// One function on one architecture, from `ptxas -v`.
struct Resources {
  std::string function{};
  std::string architecture{};
  int frame_bytes = 0;
  int spilled_bytes = 0;
  int registers = 0;
};

std::vector<Resources> parse_resources(std::string_view log);

using InstructionTest = std::function<bool(const ptx::Function&, const ptx::Instruction&)>;

// Nothing if no instruction fits. Otherwise the first one's line in the answer, where there is one.
std::optional<SourceLine> find_instruction(std::span<const ptx::Module> modules,
                                           const Answer& answer, const InstructionTest& fits);

std::optional<Diagnosis> check_resources(const InspectRules& rules,
                                         std::span<const Resources> report,
                                         std::span<const ptx::Module> optimized,
                                         const Answer& answer);

// Demangled names.
struct Symbols {
  Strings in_objects{};
  Strings on_device{};
};

// The names in what `nm -C` printed.
Strings symbol_names(std::string_view listing);

// The functions in device code, inlined or not, and its variables. An array has its size in bytes:
// "weights[48]".
Strings device_symbols(std::span<const ptx::Module> modules);

std::optional<Diagnosis> check_techniques(const InspectRules& rules,
                                          std::span<const ptx::Module> optimized,
                                          const Symbols& symbols, const Answer& answer);

// Finds a number of lanes where a warp function wants a mask. Some GPUs give the right result
// anyway, and synccheck then reports nothing.
std::optional<Diagnosis> check_warp_masks(std::span<const ptx::Module> optimized,
                                          const Answer& answer);

// Finds a result that is handed on beside a flag, with nothing to order the two. If both are
// atomic, that is no race for the trace to find, and yet the result may be stale.
std::optional<Diagnosis> check_handover(std::span<const ptx::Module> optimized,
                                        const Answer& answer);

// `plan` is what `nvcc --dryrun` prints.
std::optional<Diagnosis> check_architectures(const InspectRules& rules, std::string_view plan);

}  // namespace warpbook
