// The PTX that goes around an instruction. It gathers an address and a value in two registers, and
// passes them to the recorder in checks/harness/subject/trace/record.cu.
#pragma once

#include <string>

#include "judge/ptx/ptx.hpp"
#include "judge/trace/rewrite/matrix.hpp"
#include "judge/trace/rewrite/opcode.hpp"
#include "judge/trace/rewrite/registers.hpp"

namespace warpbook::trace::snippet {

// Opens a scope with the registers that the other snippets use. A `}` closes it.
std::string open_scope(const ptx::Instruction& instruction);

// `how` has bits of access_log::How.
std::string record(std::size_t site, unsigned how = 0, unsigned alignment = 1);
// The same for an access in a kernel that works in clusters: see `rank_shift`.
std::string record_in_cluster(std::size_t site, unsigned how, unsigned alignment);
std::string note_call(std::size_t site);

// Records the launch's shape, in the first thread of the grid.
std::string start_kernel(std::size_t site);
std::string tell_cluster_shape(std::size_t site);
// Holds one block back, and records when it goes on.
std::string start_late(std::size_t site);

// The register or the symbol in an operand such as "[%rd1+4]".
std::string base_of(const std::string& address);

// Sets the address, as a generic one.
std::string set_address(const std::string& address, bool is_shared, const ptx::Module& module);
// Sets the value. That of a vector is a hash of its elements.
std::string set_value(const std::string& operand, unsigned element_bytes,
                      const ptx::Function& function);
// Sets both from 32-bit operands.
std::string set_operands(const std::string& first, const std::string& second);
// Sets the value from a 32-bit operand.
std::string set_number(const std::string& operand);

// Moves the address from a matrix's start to a lane's piece. Lane 0 has the piece `first`.
std::string move_to_piece(const Matrix& matrix, unsigned first, const std::string& stride);

// What follows in this scope is recorded only where "`one` `comparison` `other`" holds, for two
// 32-bit operands and a comparison such as "lt".
std::string only_where(const std::string& one, const char* comparison, const std::string& other);
// Records a __syncwarp() of all lanes, and makes one.
std::string sync_warp(std::size_t site);

// Runs `instruction` in the odd lanes, and ends with a guard that leaves the original to the rest.
std::string odd_lanes_first(const std::string& instruction);

// Each records `site` only for a thread that is at fault. The first gives the offset in the array.
std::string check_range(std::size_t site, const Array& array, unsigned bytes);
std::string check_shift(std::size_t site, const std::string& amount, unsigned bits);

}  // namespace warpbook::trace::snippet
