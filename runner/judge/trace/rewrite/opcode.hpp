// What a PTX instruction means for the trace.
#pragma once

#include "judge/ptx/ptx.hpp"
#include "judge/trace/site.hpp"

namespace warpbook::trace {

// The parts of "ld.global.v2.f32".
class Opcode {
 public:
  explicit Opcode(const ptx::Instruction& instruction);

  [[nodiscard]] const std::string& name() const { return parts_.front(); }
  [[nodiscard]] bool has(std::string_view part) const { return is_one_of(part, parts_); }
  [[nodiscard]] bool has_any(std::initializer_list<std::string_view> parts) const;
  [[nodiscard]] unsigned element_bytes() const;
  [[nodiscard]] unsigned bytes() const;

 private:
  Strings parts_;
};

// Fills in what the opcode alone tells. The kind is `none` if the instruction neither touches
// memory that other threads can reach nor synchronizes.
Site classify(const Opcode& opcode);

}  // namespace warpbook::trace
