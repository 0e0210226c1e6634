#include "judge/trace/rewrite/registers.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <set>

#include "platform/pattern.hpp"

namespace warpbook::trace {
namespace {

// With -G, each variable whose address is taken begins at an `add.u64 %rd1, %SP, 32` of its own.
std::optional<int> frame_offset_of(const ptx::Instruction& instruction) {
  const Strings& operands = instruction.operands;
  return instruction.opcode == "add.u64" && operands.size() == 3 && operands[1] == "%SP"
             ? to_int(operands[2])
             : std::nullopt;
}

bool sets_first_operand(const ptx::Instruction& instruction) {
  return !instruction.operands.empty() && !instruction.operands.front().starts_with('[');
}

// Whether what `load` reads flows into one of the `goals`, without passing any of the `stops`.
bool reaches(const ptx::Function& function, const ptx::Instruction& load, const Strings& goals,
             const Strings& stops) {
  const Strings loaded = ptx::names_in(load.operands.front());
  std::set<std::string> holders{loaded.begin(), loaded.end()};
  const auto holds_it = [&](const std::string& operand) {
    return std::ranges::any_of(ptx::names_in(operand),
                               [&](const std::string& name) { return holders.contains(name); });
  };
  for (std::size_t before = 0; before != holders.size();) {
    before = holders.size();
    for (const ptx::Instruction& user : function.instructions) {
      if (user.operands.empty() || is_one_of(user.name(), stops) ||
          std::none_of(user.operands.begin() + 1, user.operands.end(), holds_it)) {
        continue;
      }
      if (is_one_of(user.name(), goals)) {
        return true;
      }
      const Strings results = ptx::names_in(user.operands.front());
      holders.insert(results.begin(), results.end());
    }
  }
  return false;
}

using Registers = std::set<std::string>;

// Adds to `registers` what the instructions that `passes_on` picks set, until there is no more.
template <typename PassesOn>
void spread(const ptx::Function& function, Registers& registers, const PassesOn& passes_on) {
  for (std::size_t before = SIZE_MAX; before != registers.size();) {
    before = registers.size();
    for (const ptx::Instruction& one : function.instructions) {
      if (sets_first_operand(one) && passes_on(one)) {
        const Strings results = ptx::names_in(one.operands.front());
        registers.insert(results.begin(), results.end());
      }
    }
  }
}

// `v < 0`, `v >= 0` and an unsigned `v >> 31` look at the top bit alone.
bool tests_sign(const ptx::Instruction& one) {
  static const Pattern spelling{
      R"(^(setp\.(lt|ge)\.s\d+ 0|setp\.(gt|le)\.s\d+ -1|shr\.u32 31|shr\.u64 63)$)"};
  return one.operands.size() == 3 && spelling.search(one.opcode + ' ' + one.operands[2]);
}

}  // namespace

Pointers::Pointers(const ptx::Module& module, const ptx::Function& function) : module_{&module} {
  std::map<std::string, int> times_set;
  std::set<int> starts{function.frame_bytes};
  for (const ptx::Instruction& instruction : function.instructions) {
    if (sets_first_operand(instruction)) {
      ++times_set[instruction.operands.front()];
    }
    starts.insert(frame_offset_of(instruction).value_or(0));
  }
  for (const ptx::Instruction& instruction : function.instructions) {
    if (!sets_first_operand(instruction)) {
      continue;
    }
    const std::string& result = instruction.operands.front();
    std::vector<Array> sources;
    if (const auto offset = frame_offset_of(instruction); offset && *offset < *starts.rbegin()) {
      sources.push_back({"", *offset, *starts.upper_bound(*offset) - *offset});
    } else if (is_one_of(instruction.name(), {"mov", "cvt", "cvta", "add"})) {
      for (std::size_t i = 1; i < instruction.operands.size(); ++i) {
        if (auto array = target(instruction.operands[i])) {
          sources.push_back(std::move(*array));
        }
      }
    }
    // nvcc converts a shared address through a %tmp that lives for two instructions.
    if (sources.size() == 1 && (times_set[result] == 1 || result == "%tmp")) {
      targets_[result] = sources.front();
    } else {
      targets_.erase(result);
    }
  }
}

std::optional<Array> Pointers::target(const std::string& name) const {
  if (const auto found = targets_.find(name); found != targets_.end()) {
    return found->second;
  }
  if (const auto sized = module_->shared_bytes.find(name); sized != module_->shared_bytes.end()) {
    return Array{name, 0, sized->second};
  }
  const bool is_variable =
      module_->shared_variables.contains(name) || module_->variables.contains(name);
  return is_variable ? std::optional{Array{name}} : std::nullopt;
}

bool may_be_tested(const ptx::Function& function, const ptx::Instruction& load) {
  // A store may be to a variable on the stack, an argument or a return value.
  return reaches(function, load, {"setp", "set"}, {"ld", "st"}) ||
         reaches(function, load, {"st", "atom"}, {"ld", "add", "mul", "mad", "fma"});
}

bool is_result_used(const ptx::Function& function, const ptx::Instruction& source) {
  if (!sets_first_operand(source)) {
    return false;
  }
  const Strings results = ptx::names_in(source.operands.front());
  const auto has_result = [&](const std::string& operand) {
    return std::ranges::any_of(ptx::names_in(operand),
                               [&](const std::string& name) { return is_one_of(name, results); });
  };
  return std::ranges::any_of(function.instructions, [&](const ptx::Instruction& user) {
    const bool is_later_copy = user.name() == "mov" && &user > &source;
    return &user != &source && std::ranges::any_of(user.operands, has_result) &&
           (!is_later_copy || is_result_used(function, user));
  });
}

std::set<const ptx::Instruction*> bit_tests_in(const ptx::Function& function) {
  if (std::ranges::any_of(function.instructions, [](const ptx::Instruction& one) {
        return is_one_of(one.name(), {"vote", "redux"}) || contains(one.opcode, ".red.popc");
      })) {
    return {};
  }
  Registers loaded;
  const auto is_loaded = [&](const std::string& operand) {
    return std::ranges::any_of(ptx::names_in(operand),
                               [&](const std::string& name) { return loaded.contains(name); });
  };
  spread(function, loaded, [&](const ptx::Instruction& one) {
    return one.name() == "ld"
               ? !contains(one.opcode, ".param")
               : std::any_of(one.operands.begin() + 1, one.operands.end(), is_loaded);
  });

  Registers wide;  // They may have several bits set.
  const auto is_one_bit = [&](const std::string& operand) {
    const bool is_register = operand.starts_with("%r");
    return is_register ? !wide.contains(operand)
                       : std::has_single_bit(std::strtoull(operand.c_str(), nullptr, 0));
  };
  spread(function, wide, [&](const ptx::Instruction& one) {
    return !is_one_of(one.name(), {"mov", "shl", "shr", "cvt"}) || one.operands.size() < 2 ||
           !is_one_bit(one.operands[1]);
  });

  std::set<const ptx::Instruction*> tests;
  for (const ptx::Instruction& one : function.instructions) {
    const Strings& operands = one.operands;
    const bool is_and = one.opcode.starts_with("and.b") && operands.size() == 3;
    if ((is_and && is_loaded(operands[1]) && is_one_bit(operands[2])) ||
        (is_and && is_loaded(operands[2]) && is_one_bit(operands[1])) ||
        (one.name() == "bfe" && operands.size() == 4 && is_loaded(operands[1]) &&
         operands[3] == "1") ||
        (tests_sign(one) && is_loaded(operands[1]))) {
      tests.insert(&one);
    }
  }
  return tests;
}

}  // namespace warpbook::trace
