// What can be told about a function's registers without running it.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "judge/ptx/ptx.hpp"

namespace warpbook::trace {

// An array in local or shared memory, or a __device__ variable.
struct Array {
  std::string symbol{};  // Empty in local memory.
  int frame_offset = 0;  // In local memory.
  int bytes = 0;         // 0 if not known.
};

// Follows addresses from an array's name through additions and conversions. A register that is set
// in two places, such as a pointer that a loop moves, is not followed.
class Pointers {
 public:
  Pointers(const ptx::Module& module, const ptx::Function& function);

  // `name` is a register or a symbol.
  [[nodiscard]] std::optional<Array> target(const std::string& name) const;

 private:
  const ptx::Module* module_;
  std::map<std::string, Array> targets_;
};

// Whether what `load` reads reaches a comparison, as a flag's value does, or may leave the function
// before any arithmetic is done with it.
bool may_be_tested(const ptx::Function& function, const ptx::Instruction& load);

// Whether anything but a copy to another register is done with the instruction's result.
bool is_result_used(const ptx::Function& function, const ptx::Instruction& source);

// The instructions that cut one bit out of a value that came from memory. A function with a vote
// has none, since its threads may test a bit each and then count them all at once.
std::set<const ptx::Instruction*> bit_tests_in(const ptx::Function& function);

}  // namespace warpbook::trace
