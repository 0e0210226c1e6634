#include "judge/trace/rewrite/function.hpp"

#include <algorithm>

#include "checks/harness/protocol/access_log.hpp"
#include "platform/error.hpp"

namespace warpbook::trace {

using namespace harness::access_log;

FunctionRewriter::FunctionRewriter(Shared& shared, const ptx::Function& function)
    : shared_{&shared}, function_{&function}, pointers_{shared.module, function} {
  if (shared.options.records_bit_tests) {
    bit_tests_ = bit_tests_in(function);
  }
  for (std::size_t i = 0; i < function.instructions.size(); ++i) {
    const ptx::Instruction& one = function.instructions[i];
    const auto label = one.name() == "bra" && !one.operands.empty()
                           ? function.labels.find(one.operands.front())
                           : function.labels.end();
    if (label != function.labels.end() && label->second <= i) {
      loops_.emplace_back(label->second, i);
    }
  }
}

void FunctionRewriter::rewrite() {
  if (function_->is_kernel && shared_->has_clusters) {
    insert(function_->code_offset, snippet::tell_cluster_shape(add({Kind::cluster_shape})));
  }
  if (function_->is_kernel) {
    insert(function_->code_offset, snippet::start_kernel(add({Kind::start})));
  }
  // The blocks of a cluster are sure to run together.
  if (function_->is_kernel && shared_->options.starts_blocks_late && !shared_->has_clusters &&
      !contains(shared_->text, ".reqnctapercluster") && !contains(shared_->text, "%cluster")) {
    insert(function_->code_offset, snippet::start_late(add({Kind::late_start})));
  }
  for (; position_ < function_->instructions.size(); ++position_) {
    // With -G, code that was inlined from a library does not say where it was called.
    if (SourceLine line = ptx::source_with_callers(instruction(), shared_->module, shared_->answer);
        !line.file.empty()) {
      line_ = std::move(line);
    }
    if (instruction().name() == "call") {
      rewrite_call();
    } else if (const Around code = code_for(Opcode{instruction()});
               !code.before.empty() || !code.after.empty()) {
      insert(instruction().begin, snippet::open_scope(instruction()) + code.before);
      insert(instruction().end, '\n' + code.after + "}\n");
    }
  }
}

std::size_t FunctionRewriter::add(Site site) {
  const bool is_entry =
      site.kind == Kind::start || site.kind == Kind::cluster_shape || site.kind == Kind::late_start;
  site.instruction = is_entry ? "" : spelling();
  site.where = line_;
  site.is_library = !is_users();
  site.function = function_->name;
  site.position = site.loop_end = position_;
  for (const auto& [first, last] : loops_) {
    site.loop_end = first <= position_ ? std::max(site.loop_end, last) : site.loop_end;
  }
  if (shared_->sites.size() >> site_bits != 0) {
    throw Error{"the code has more than a million instructions to record"};
  }
  shared_->sites.push_back(std::move(site));
  return shared_->sites.size() - 1;
}

// With -G, atomicAdd and its like are functions. The instruction after a call fetches its result.
bool FunctionRewriter::drops_atomics_result(const std::string& callee) const {
  static const Pattern atomic{R"(\d(atomic[A-Z]|fetch_|exchange))"};
  return operand(0).starts_with('(') && atomic.search(callee) &&
         !is_result_used(*function_, function_->instructions.at(position_ + 1));
}

// Nothing may stand between a call and its arguments, so this goes around the braces of both.
void FunctionRewriter::rewrite_call() {
  const std::string callee = operand(operand(0).starts_with('(') ? 1 : 0);
  const auto recorded = [&](const Site& site, unsigned how) {
    return snippet::open_scope({}) + snippet::record(add(site), how) + "}\n";
  };
  const std::size_t start = instruction().scope_begin;
  if (instruction().is_inline_asm) {
    return;  // It may have no braces.
  }
  if (!line_.file.empty()) {
    insert(start, snippet::note_call(
                      add({.kind = Kind::call, .drops_result = drops_atomics_result(callee)})));
  }
  // One thread may get the memory that another has freed, and the heap orders the two.
  if (callee == "free") {
    insert(start, recorded({.kind = Kind::signal, .releases = true}, with_operands));
  } else if (callee == "malloc") {
    insert(shared_->text.find('}', instruction().end) + 1,
           recorded({.kind = Kind::await, .acquires = true}, with_operands));
  } else if (callee.starts_with("cudaLaunchDevice") || contains(callee, "CDP2LaunchDevice")) {
    insert(start, recorded({Kind::unknown}, 0));
  }
}

Around FunctionRewriter::code_for(const Opcode& opcode) {
  Site site = shared_->sees_whole_program || !needs_whole_program(opcode) ? classify(opcode)
                                                                          : Site{Kind::unknown};
  if (site.is_bulk) {
    return {bulk_copy(opcode, site)};
  }
  if (const std::optional<Matrix> matrix = matrix_of(opcode)) {
    return {matrix_access(opcode, *matrix, site)};
  }
  switch (site.kind) {
    case Kind::none:
      return {unrecorded(opcode) + phase_counts(opcode)};
    case Kind::attach_copies:
      return {phase_counts(opcode)};
    case Kind::wait_for_bulk:
    case Kind::wait_for_bulk_reads:
      return {with_two_operands(site, operand(0), "0")};
    case Kind::cluster_wait:
      return {"", snippet::record(add(site))};
    case Kind::load:
    case Kind::store:
    case Kind::atomic:
      return access(opcode, std::move(site));
    case Kind::copy_in:
      return {copy_in(std::move(site))};
    case Kind::wait_for_copies:  // cp.async.wait_all commits first.
      return {(opcode.has("wait_all") ? snippet::record(add({Kind::commit_copies})) : "") +
              with_two_operands(site, operand(0), "0")};
    case Kind::signal:
    case Kind::await:
      return mbarrier(opcode, site);
    case Kind::barrier:
    case Kind::arrive:
      return {barrier(opcode, site)};
    case Kind::sync_warp:
    case Kind::shuffle:
    case Kind::vote:
      return {with_two_operands(site, instruction().operands.back(),
                                site.kind == Kind::shuffle ? operand(2) : "0")};
    case Kind::active_mask:
      return {snippet::record(add(site)),
              shared_->options.splits_warps && instruction().guard.empty()
                  ? "mov.u32 " + operand(0) + ", %lanemask_eq;\n"
                  : ""};
    default:
      return {snippet::record(add(site))};
  }
}

// Its changes to the registers, and its labels, stay inside.
std::string FunctionRewriter::scoped(const std::string& code) const {
  return snippet::open_scope(instruction()) + code + "}\n";
}

std::string FunctionRewriter::set_address(const std::string& address, bool is_shared) const {
  const std::string code = snippet::set_address(address, is_shared, shared_->module);
  return shared_->has_clusters && contains(instruction().opcode, "shared::cluster")
             ? replace_all(code, "cvta.shared.", "cvta.shared::cluster.")
             : code;
}

std::string FunctionRewriter::record_access(std::size_t site, unsigned how,
                                            unsigned alignment) const {
  return (shared_->has_clusters ? snippet::record_in_cluster : snippet::record)(
      site, with_operands | in_memory | how, alignment);
}

std::string FunctionRewriter::with_two_operands(const Site& site, const std::string& first,
                                                const std::string& second) {
  return snippet::set_operands(first, second) + snippet::record(add(site), with_operands);
}

std::string FunctionRewriter::unrecorded(const Opcode& opcode) {
  const unsigned bytes = opcode.bytes();
  // In PTX a wide shift is defined, and nvcc relies on that to shift the halves of an __int128.
  if (shared_->options.checks_operands && opcode.has_any({"shl", "shr"}) &&
      (bytes == 4 || (bytes == 8 && !shared_->has_int128)) &&
      function_->type_of(operand(2)) != nullptr && !instruction().is_inline_asm && is_users()) {
    return snippet::check_shift(add({.kind = Kind::wide_shift, .bytes = bytes}), operand(2),
                                8 * bytes);
  }
  if (bit_tests_.contains(&instruction())) {
    return snippet::record(add({Kind::bit_test}));
  }
  const auto is_marked = [&](const Pattern& pattern) {
    return pattern.search(spelling()).has_value();
  };
  return std::ranges::any_of(shared_->marked, is_marked) ? snippet::record(add({Kind::mark})) : "";
}

// Also tells the site which array the address leads into. Returns the code that sets the address.
std::string FunctionRewriter::locate(const std::string& address, bool is_shared, Site& site) {
  std::string code = set_address(address, is_shared);
  const std::optional<Array> array = pointers_.target(snippet::base_of(address));
  if (!array) {
    return code;
  }
  const std::string name = demangle(array->symbol);
  site.array = name.substr(contains(name, "::") ? name.rfind("::") + 2 : 0);
  site.array_bytes = static_cast<unsigned>(array->bytes);
  site.is_local = array->symbol.empty();
  const auto memory = shared_->module.shared_variables.find(array->symbol);
  site.is_extern = memory != shared_->module.shared_variables.end() && memory->second == "extern";
  if (shared_->options.checks_operands && site.array_bytes >= site.bytes && is_users()) {
    Site outside = site;
    outside.kind = Kind::out_of_range;
    return code + snippet::check_range(add(outside), *array, site.bytes);
  }
  return site.is_local ? "" : code;
}

Around FunctionRewriter::access(const Opcode& opcode, Site site) {
  const bool has_result = !operand(0).starts_with('[');
  const std::string address = operand(has_result ? 1 : 0);
  if (snippet::base_of(address) == "%SP") {
    return {};
  }
  Around code{locate(address, opcode.has("shared"), site)};
  if (site.is_local) {
    return code;
  }
  if (site.kind == Kind::load && site.strength == Strength::volatile_flag &&
      !may_be_tested(*function_, instruction())) {
    site.strength = Strength::volatile_data;
  }
  site.drops_result = site.kind == Kind::atomic && !is_result_used(*function_, instruction());
  const std::size_t number = add(site);
  const auto recorded = [&](unsigned how) { return record_access(number, how, site.bytes); };
  const std::string value =
      snippet::set_value(operand(has_result ? 0 : 1), opcode.element_bytes(), *function_);
  const bool is_strong = site.strength != Strength::plain;
  if (site.kind != Kind::load || !is_strong) {
    code.before += (site.kind == Kind::store ? value : "") +
                   recorded(site.kind == Kind::atomic && has_result ? before_poll : 0) +
                   (is_strong ? keep_order : "");
  }
  if (is_strong && has_result) {
    code.after = value + keep_order + recorded(after_poll);
  }
  if (shared_->options.reorders_atomics && opcode.name() == "atom" && instruction().guard.empty() &&
      opcode.has_any({"add", "inc", "dec"}) && opcode.has_any({"u32", "s32", "u64"})) {
    code.before += snippet::odd_lanes_first(spelling());
  }
  return code;
}

// The operands are the barrier's number and how many threads it waits for, if not all.
std::string FunctionRewriter::barrier(const Opcode& opcode, const Site& site) {
  const std::size_t first = opcode.has("red") ? 1 : 0;  // It also has a result and a predicate.
  return instruction().operands.size() == (2 * first) + 2
             ? with_two_operands(site, operand(first), operand(first + 1))
             : snippet::record(add(site));
}

}  // namespace warpbook::trace
