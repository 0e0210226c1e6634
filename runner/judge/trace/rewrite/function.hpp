#pragma once

#include <map>

#include "judge/ptx/source.hpp"
#include "judge/trace/rewrite/instrument.hpp"
#include "judge/trace/rewrite/snippets.hpp"
#include "platform/pattern.hpp"

namespace warpbook::trace {

// A write is recorded before it is made, and a read that may see it afterwards. These fences keep
// it so, and then the log never has a read ahead of the write that it saw.
constexpr const char* keep_order = "membar.gl;\n";

// PTX to put before and after an instruction.
struct Around {
  std::string before{};
  std::string after{};
};

// Rewrites one function, by saying what to put where in the module's text.
class FunctionRewriter {
 public:
  using Insertions = std::multimap<std::size_t, std::string>;

  struct Shared {
    const std::string& text;
    const ptx::Module& module;
    const Instrumentation& options;
    const Answer& answer;
    Sites& sites;
    std::vector<Pattern> marked;
    bool has_int128 = false;
    bool sees_whole_program = false;
    bool has_clusters = false;
    bool counts_phases = false;  // Of mbarriers, since some copies complete on one.
    Insertions insertions{};
  };

  FunctionRewriter(Shared& shared, const ptx::Function& function);
  void rewrite();

 private:
  [[nodiscard]] const ptx::Instruction& instruction() const {
    return function_->instructions[position_];
  }
  [[nodiscard]] std::string operand(std::size_t index) const {
    return index < instruction().operands.size() ? instruction().operands[index] : "0";
  }
  [[nodiscard]] std::string spelling() const {
    return instruction().opcode + ' ' + join(instruction().operands, ", ");
  }
  [[nodiscard]] bool is_users() const {
    return !ptx::source_of(instruction().place, shared_->module, shared_->answer).file.empty();
  }

  void insert(std::size_t offset, std::string code) {
    shared_->insertions.emplace(offset, std::move(code));
  }

  std::size_t add(Site site);
  [[nodiscard]] bool drops_atomics_result(const std::string& callee) const;
  void rewrite_call();
  Around code_for(const Opcode& opcode);
  [[nodiscard]] std::string scoped(const std::string& code) const;
  [[nodiscard]] std::string set_address(const std::string& address, bool is_shared) const;
  [[nodiscard]] std::string record_access(std::size_t site, unsigned how = 0,
                                          unsigned alignment = 1) const;
  std::string with_two_operands(const Site& site, const std::string& first,
                                const std::string& second);
  std::string unrecorded(const Opcode& opcode);
  std::string locate(const std::string& address, bool is_shared, Site& site);
  Around access(const Opcode& opcode, Site site);
  std::string barrier(const Opcode& opcode, const Site& site);

  // In transfers.cpp.
  std::string matrix_access(const Opcode& opcode, const Matrix& matrix, Site site);
  std::string copy_in(Site site);
  std::string bulk_copy(const Opcode& opcode, const Site& write);
  std::string count_on(const std::string& mbarrier, bool is_shared, Kind kind,
                       const std::string& number);
  std::string phase_counts(const Opcode& opcode);
  Around mbarrier(const Opcode& opcode, Site site);

  Shared* shared_;
  const ptx::Function* function_;
  Pointers pointers_;
  std::set<const ptx::Instruction*> bit_tests_;
  std::vector<std::pair<std::size_t, std::size_t>> loops_;
  std::size_t position_ = 0;
  SourceLine line_;
};

}  // namespace warpbook::trace
