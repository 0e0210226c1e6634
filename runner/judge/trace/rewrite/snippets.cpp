#include "judge/trace/rewrite/snippets.hpp"

#include <fmt/format.h>

#include <cctype>

#include "checks/harness/protocol/access_log.hpp"

namespace warpbook::trace::snippet {
namespace {

using namespace harness::access_log;

bool is_number(const std::string& operand) {
  return operand.starts_with('-') || std::isdigit(static_cast<unsigned char>(operand[0])) != 0;
}

// Runs `code` in the threads where %wb_test holds and the instruction's own predicate too.
std::string only_if_test(const std::string& code) {
  return "setp.ne.and.u32 %wb_test, %wb_on, 0, %wb_test;\n@!%wb_test bra $wb_skip;\n" + code +
         "$wb_skip:\n";
}

// Puts one element's bits into %wb_wide. A register may be wider than the element.
std::string widen(const std::string& element, unsigned bytes, const ptx::Function& function) {
  const std::string* type = function.type_of(element);
  if (bytes == 8 || (bytes < 4 && is_number(element))) {
    return fmt::format("mov.b64 %wb_wide, {};\n", element);
  }
  if (bytes == 4 && (type == nullptr || !type->ends_with("64"))) {
    return fmt::format("mov.b32 %wb_word, {};\ncvt.u64.u32 %wb_wide, %wb_word;\n", element);
  }
  return fmt::format("cvt.u64.u{} %wb_wide, {};\n", 8 * bytes, element);
}

std::string call_recorder(std::size_t site, const std::string& how, unsigned alignment,
                          const char* address) {
  return fmt::format(R"({{
.param .b32 wb_0; .param .b32 wb_1; .param .b32 wb_2; .param .b32 wb_3;
.param .b64 wb_4; .param .b64 wb_5;
st.param.b32 [wb_0], %wb_on; st.param.b32 [wb_1], {}; st.param.b32 [wb_2], {};
st.param.b32 [wb_3], {}; st.param.b64 [wb_4], {}; st.param.b64 [wb_5], %wb_value;
call warpbook_record, (wb_0, wb_1, wb_2, wb_3, wb_4, wb_5);
}}
)",
                     site, how, alignment, address);
}

std::string call_with_site(const char* function, std::size_t site) {
  return fmt::format("{{\n.param .b32 wb_0;\nst.param.b32 [wb_0], {};\ncall {}, (wb_0);\n}}\n",
                     site, function);
}

// In the first thread of the grid, records two sets of special registers such as "ntid".
std::string record_sizes(std::size_t site, const char* as_address, const char* as_value) {
  std::string code = open_scope({}) + "setp.eq.u32 %wb_test, %wb_on, 1;\n";
  for (const char* index : {"tid.x", "tid.y", "tid.z", "ctaid.x", "ctaid.y", "ctaid.z"}) {
    code += fmt::format(
        "mov.u32 %wb_word, %{};\nsetp.eq.and.u32 %wb_test, %wb_word, 0, %wb_test;\n", index);
  }
  // x gets the low 32 bits, and y and z get 16 each.
  for (const auto& [sizes, packed] : {std::pair{as_address, "address"}, {as_value, "value"}}) {
    for (const auto& [axis, shift] : {std::pair{'x', 0}, {'y', 32}, {'z', 48}}) {
      code += fmt::format(
          "mov.u32 %wb_word, %{0}.{1};\ncvt.u64.u32 %wb_wide, %wb_word;\n"
          "shl.b64 %wb_wide, %wb_wide, {2};\nor.b64 %wb_{3}, %wb_{3}, %wb_wide;\n",
          sizes, axis, shift, packed);
    }
  }
  // The first call also clears what an earlier kernel left as this thread's caller.
  return code + "selp.u32 %wb_on, 1, 0, %wb_test;\n" + note_call(0) + record(site, with_operands) +
         "}\n";
}

}  // namespace

std::string open_scope(const ptx::Instruction& instruction) {
  return "{\n.reg .pred %wb_test;\n.reg .b32 %wb_on, %wb_word;\n"
         ".reg .b64 %wb_address, %wb_value, %wb_wide;\n"
         "mov.u64 %wb_address, 0;\nmov.u64 %wb_value, 0;\n" +
         (instruction.guard.empty()
              ? "mov.u32 %wb_on, 1;\n"
              : fmt::format("selp.u32 %wb_on, {}, {};\n", instruction.is_negated ? "0, 1" : "1, 0",
                            instruction.guard));
}

std::string record(std::size_t site, unsigned how, unsigned alignment) {
  return call_recorder(site, std::to_string(how), alignment, "%wb_address");
}

// The recorder knows only its own block's shared memory, so the address is made up here, and passed
// as a mere number. A misaligned one is left to the recorder, which ends the thread. Above the
// offset, a GPU may have bits of its own for the block.
std::string record_in_cluster(std::size_t site, unsigned how, unsigned alignment) {
  return fmt::format(R"({{
.reg .pred %wb_inside;
.reg .b32 %wb_how, %wb_rank;
.reg .b64 %wb_place, %wb_bits;
isspacep.shared::cluster %wb_inside, %wb_address;
and.b64 %wb_bits, %wb_address, {0};
setp.eq.and.u64 %wb_inside, %wb_bits, 0, %wb_inside;
mov.u32 %wb_rank, 0;
mov.u64 %wb_place, 0;
@%wb_inside getctarank.u64 %wb_rank, %wb_address;
@%wb_inside cvta.to.shared::cluster.u64 %wb_place, %wb_address;
and.b64 %wb_place, %wb_place, 0xFFFFFF;
cvt.u64.u32 %wb_bits, %wb_rank;
shl.b64 %wb_bits, %wb_bits, {1};
or.b64 %wb_place, %wb_place, %wb_bits;
or.b64 %wb_place, %wb_place, {2:#x};
selp.b64 %wb_place, %wb_place, %wb_address, %wb_inside;
selp.b32 %wb_how, {3}, {4}, %wb_inside;
{5}}}
)",
                     alignment - 1, rank_shift, in_shared_memory, how & ~unsigned{in_memory}, how,
                     call_recorder(site, "%wb_how", alignment, "%wb_place"));
}

std::string note_call(std::size_t site) { return call_with_site("warpbook_note_call", site); }

std::string start_late(std::size_t site) { return call_with_site("warpbook_start_late", site); }

std::string start_kernel(std::size_t site) { return record_sizes(site, "ntid", "nctaid"); }

std::string tell_cluster_shape(std::size_t site) {
  return record_sizes(site, "cluster_nctaid", "cluster_nctaid");
}

std::string base_of(const std::string& address) {
  const Strings names = ptx::names_in(address);
  return names.empty() ? "0" : names.front();
}

std::string set_address(const std::string& address, bool is_shared, const ptx::Module& module) {
  const std::string base = base_of(address);
  const bool is_shared_symbol = module.shared_variables.contains(base);
  // An address in shared memory fits 32 bits, and its register may have either width.
  std::string code = fmt::format(
      "{} %wb_address, {};\n",
      is_shared && !is_shared_symbol && !is_number(base) ? "cvt.u64.u32" : "mov.u64", base);
  std::string offset = address.substr(std::min(address.find(base) + base.size(), address.size()));
  std::erase(offset, ']');
  if (!offset.empty()) {
    code += fmt::format("add.s64 %wb_address, %wb_address, {};\n",
                        offset.substr(offset.starts_with('+') ? 1 : 0));
  }
  if (is_shared && !is_shared_symbol) {  // The offset may have carried past 32 bits.
    code += "and.b64 %wb_address, %wb_address, 0xFFFFFFFF;\n";
  }
  return code +
         (is_shared || is_shared_symbol ? "cvta.shared.u64 %wb_address, %wb_address;\n" : "");
}

std::string set_value(const std::string& operand, unsigned element_bytes,
                      const ptx::Function& function) {
  std::string code = "mov.u64 %wb_value, 0;\n";
  for (const std::string& element :
       split(replace_all(replace_all(operand, "{", ""), "}", ""), ',')) {
    if (element != "_" && element_bytes <= 8) {
      code += widen(element, element_bytes, function) +
              "mad.lo.u64 %wb_value, %wb_value, 0x9E3779B97F4A7C15, %wb_wide;\n";
    }
  }
  return code;
}

std::string set_operands(const std::string& first, const std::string& second) {
  return fmt::format(
      "mov.b32 %wb_word, {};\ncvt.u64.u32 %wb_address, %wb_word;\n"
      "mov.b32 %wb_word, {};\ncvt.u64.u32 %wb_value, %wb_word;\n",
      first, second);
}

std::string set_number(const std::string& operand) {
  return fmt::format("mov.b32 %wb_word, {};\ncvt.u64.u32 %wb_value, %wb_word;\n", operand);
}

std::string move_to_piece(const Matrix& matrix, unsigned first, const std::string& stride) {
  return fmt::format(R"({{
.reg .b32 %wb_piece, %wb_line, %wb_column;
mov.u32 %wb_piece, %laneid;
add.u32 %wb_piece, %wb_piece, {0};
div.u32 %wb_line, %wb_piece, {1};
div.u32 %wb_column, %wb_line, {2};
rem.u32 %wb_line, %wb_line, {2};
rem.u32 %wb_piece, %wb_piece, {1};
mad.lo.u32 %wb_column, %wb_column, {1}, %wb_piece;
mad.wide.u32 %wb_address, %wb_column, {3}, %wb_address;
mul.lo.u32 %wb_line, %wb_line, {4};
mad.wide.u32 %wb_address, %wb_line, {5}, %wb_address;
}}
)",
                     first, matrix.pieces_across, matrix.lines, matrix.piece_bytes,
                     matrix.element_bytes, stride);
}

std::string only_where(const std::string& one, const char* comparison, const std::string& other) {
  return fmt::format(
      "mov.b32 %wb_word, {};\nsetp.{}.u32 %wb_test, %wb_word, {};\nselp.u32 %wb_on, %wb_on, 0, "
      "%wb_test;\n",
      one, comparison, other);
}

std::string sync_warp(std::size_t site) {
  return set_operands("0xFFFFFFFF", "0") + record(site, with_operands) +
         "setp.ne.u32 %wb_test, %wb_on, 0;\n@%wb_test bar.warp.sync 0xFFFFFFFF;\n";
}

std::string odd_lanes_first(const std::string& instruction) {
  return "mov.u32 %wb_word, %laneid;\nand.b32 %wb_word, %wb_word, 1;\n"
         "setp.eq.u32 %wb_test, %wb_word, 1;\nactivemask.b32 %wb_word;\n@%wb_test " +
         instruction + ";\nbar.warp.sync %wb_word;\n@!%wb_test ";
}

std::string check_range(std::size_t site, const Array& array, unsigned bytes) {
  const std::string start =
      array.symbol.empty()
          ? fmt::format("add.u64 %wb_wide, %SP, {};\n", array.frame_offset)
          : fmt::format("mov.u64 %wb_wide, {};\ncvta.shared.u64 %wb_wide, %wb_wide;\n",
                        array.symbol);
  return start +
         fmt::format(
             "sub.s64 %wb_value, %wb_address, %wb_wide;\nsetp.gt.u64 %wb_test, %wb_value, {};\n",
             static_cast<unsigned>(array.bytes) - bytes) +
         only_if_test(record(site, with_operands | ends_thread));
}

std::string check_shift(std::size_t site, const std::string& amount, unsigned bits) {
  return set_operands("0", amount) + fmt::format("setp.ge.u64 %wb_test, %wb_value, {};\n", bits) +
         only_if_test(record(site, with_operands));
}

}  // namespace warpbook::trace::snippet
