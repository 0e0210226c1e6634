// A reader for the PTX that nvcc writes. It accepts any text, and keeps what it understands.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "platform/text.hpp"

namespace warpbook::ptx {

// A line of source. `file` is a key of Module::files.
struct FileLine {
  int file = 0;
  int line = 0;
};

struct Instruction {
  std::string guard{};      // The predicate register of "@%p1 bra ...", or empty.
  bool is_negated = false;  // As in "@!%p1".
  std::string opcode{};     // With its suffixes: "ld.global.f32".
  Strings operands{};
  FileLine place{};
  std::vector<FileLine>
      callers{};  // If this was inlined, the calls that led here, innermost first.
  bool is_inline_asm = false;
  // Where in the text it begins, where it ends with its semicolon, and the brace before it.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t scope_begin = 0;

  [[nodiscard]] std::string_view name() const {
    return std::string_view{opcode}.substr(0, opcode.find('.'));
  }
};

struct Function {
  std::string name{};
  bool is_kernel = false;
  std::vector<Instruction> instructions{};
  std::map<std::string, std::size_t> labels{};  // The instruction that each stands before.
  std::map<std::string, std::string>
      registers{};      // From a family such as "%f" to its type, ".f32".
  std::string frame{};  // The array that holds its local variables, if any.
  int frame_bytes = 0;
  std::size_t code_offset = 0;      // Where in the text its first instruction or label begins.
  std::set<std::string> inlined{};  // The functions inlined into it. Only optimized PTX has them.

  // The type of a register such as "%f12", or nothing if it is not one of the numbered families.
  [[nodiscard]] const std::string* type_of(const std::string& name) const;
};

// In global or constant memory.
struct Variable {
  std::string extent{};  // "[48]" for an array or a struct, nearly always in bytes.
  Strings refers_to{};   // The names in its initializer, as in a table of functions.
};

struct Module {
  std::vector<Function> functions;
  std::map<int, std::string> files;
  // From a variable to its memory. All `extern __shared__` arrays are one.
  std::map<std::string, std::string> shared_variables;
  std::map<std::string, int> shared_bytes{};  // Of the arrays among them that have a size.
  int target = 0;                             // 80 for sm_80.
  std::map<std::string, Variable> variables{};
};

Module parse(std::string_view text);

// The names in an operand: "[%rd1+4]" has "%rd1", and "{%f1, %f2}" has two.
Strings names_in(std::string_view operand);

}  // namespace warpbook::ptx
