#include "judge/trace/rewrite/opcode.hpp"

#include <algorithm>
#include <set>

#include "judge/trace/rewrite/matrix.hpp"

namespace warpbook::trace {
namespace {

// Texture fetches are here because a kernel cannot write to what it fetches.
bool is_private_to_thread(const std::string& name) {
  static const Strings words = words_of(
      "abs add addc alloca and applypriority bfe bfi bfind bmsk bra brev brkpt brx call clz cnot "
      "copysign cos createpolicy cvt cvta div dp2a dp4a ex2 exit fma fns griddepcontrol isspacep "
      "istypep lg2 lop3 mad mad24 madc max min mma mov movmatrix mul mul24 nanosleep neg not or "
      "pmevent popc prefetch prefetchu prmt rcp rem ret rsqrt sad selp set setp shf shl shr sin "
      "slct "
      "sqrt stackrestore stacksave sub subc szext tanh testp tex tld4 trap txq vabsdiff vabsdiff2 "
      "vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 vmin4 vset vset2 "
      "vset4 vshl vshr vsub vsub2 vsub4 xor");
  static const std::set<std::string> names{words.begin(), words.end()};
  return names.contains(name);
}

Site classify_access(const Opcode& opcode) {
  if (opcode.has_any({"param", "local", "const"})) {
    return {};
  }
  if (opcode.has_any({"async", "bulk"}) || opcode.bytes() == 0) {
    return {Kind::unknown};
  }
  Site site{opcode.has_any({"ld", "ldu"}) ? Kind::load : Kind::store};
  site.kind = opcode.has_any({"atom", "red"}) ? Kind::atomic : site.kind;
  site.bytes = opcode.bytes();
  site.acquires = opcode.has_any({"acquire", "acq_rel"});
  site.releases = opcode.has_any({"release", "acq_rel"});
  site.is_block_scope = opcode.has("cta");
  site.is_system_scope = opcode.has("sys");
  site.is_cluster_scope = opcode.has_cluster_scope();
  if (opcode.has("volatile")) {
    site.strength = Strength::volatile_flag;
  } else if (site.kind == Kind::atomic || site.acquires || site.releases || opcode.has("relaxed")) {
    site.strength = Strength::atomic;
  }
  site.skips_l1 = site.strength != Strength::plain || opcode.has_any({"cg", "cv"});
  return site;
}

// A copy's site is that of its write.
Site classify_bulk_copy(const Opcode& opcode) {
  constexpr unsigned alignment = 16;
  if (opcode.has("commit_group")) {
    return {Kind::commit_bulk};
  }
  if (opcode.has("wait_group")) {
    return {opcode.has("read") ? Kind::wait_for_bulk_reads : Kind::wait_for_bulk};
  }
  if (opcode.has("prefetch")) {
    return {};
  }
  if (opcode.has_any({"tensor", "reduce", "multicast", "cp_mask"}) || !opcode.has("global")) {
    return {Kind::unknown};
  }
  const bool is_outward = opcode.has("bulk_group");
  return {.kind = is_outward ? Kind::store : Kind::copy_in,
          .bytes = alignment,
          .is_bulk = true,
          .is_async = is_outward};
}

Kind classify_copy(const Opcode& opcode) {
  if (opcode.has("mbarrier")) {
    return Kind::attach_copies;
  }
  if (opcode.has_any({"wait_group", "wait_all"})) {
    return Kind::wait_for_copies;
  }
  return opcode.has("commit_group") ? Kind::commit_copies : Kind::copy_in;
}

Site classify_synchronization(const Opcode& opcode) {
  if (opcode.has("proxy") && opcode.has("async") && !opcode.has("global")) {
    return {Kind::proxy_fence};
  }
  if (opcode.has_any({"fence", "membar"})) {
    return {.kind = opcode.has_any({"proxy", "mbarrier_init"}) ? Kind::none : Kind::fence,
            .is_block_scope = opcode.has("cta"),
            .is_system_scope = opcode.has("sys")};
  }
  if (opcode.has("mbarrier")) {
    Site site{.is_block_scope = true, .acquires = true, .releases = true};
    site.kind = opcode.has_any({"arrive", "arrive_drop"}) ? Kind::signal : Kind::none;
    site.kind = opcode.has_any({"test_wait", "try_wait"}) ? Kind::await : site.kind;
    return site;
  }
  if (opcode.has("cluster")) {
    return {opcode.has("arrive") ? Kind::cluster_arrive : Kind::cluster_wait};
  }
  if (opcode.has("warp")) {
    return {Kind::sync_warp};
  }
  return {.kind = opcode.has("arrive") ? Kind::arrive : Kind::barrier,
          .is_aligned = opcode.has_any({"bar", "aligned"})};
}

}  // namespace

Opcode::Opcode(const ptx::Instruction& instruction)
    : parts_{split(replace_all(instruction.opcode, "::", "."), '.')},
      has_cluster_scope_{contains(instruction.opcode, ".cluster")} {
  parts_.resize(std::max<std::size_t>(parts_.size(), 1));
  // In "shared::cta" the second word is no scope.
  const auto space = std::ranges::find(parts_, "shared");
  if (space != parts_.end() && contains(instruction.opcode, "shared::cta")) {
    parts_.erase(space + 1);
  }
}

bool Opcode::has_any(std::initializer_list<std::string_view> parts) const {
  return std::ranges::any_of(parts, [&](std::string_view part) { return has(part); });
}

unsigned Opcode::element_bytes() const {
  for (const std::string& part : parts_) {
    if (is_one_of(part, {"f16x2", "bf16x2", "bf16"})) {
      return part == "bf16" ? 2 : 4;
    }
    if (part.size() > 1 && contains("busf", part.substr(0, 1))) {
      if (const auto bits = to_int(part.substr(1))) {
        return static_cast<unsigned>(*bits) / 8;
      }
    }
  }
  return 0;
}

unsigned Opcode::bytes() const {
  for (const unsigned length : {2U, 4U, 8U}) {
    if (has("v" + std::to_string(length))) {
      return length * element_bytes();
    }
  }
  return element_bytes();
}

Site classify(const Opcode& opcode) {
  const std::string& name = opcode.name();
  if (is_private_to_thread(name) || is_one_of(name, {"mapa", "getctarank"}) ||
      (name == "wmma" && opcode.has("mma"))) {
    return {};
  }
  if (const std::optional<Matrix> matrix = matrix_of(opcode)) {
    return {.kind = opcode.has_any({"store", "stmatrix"}) ? Kind::store : Kind::load,
            .bytes = matrix->piece_bytes};
  }
  if (is_one_of(name, {"ld", "ldu", "st", "atom", "red"})) {
    return classify_access(opcode);
  }
  if (is_one_of(name, {"fence", "membar", "mbarrier", "bar", "barrier"})) {
    return classify_synchronization(opcode);
  }
  if (is_one_of(name, {"shfl", "vote", "match", "redux", "elect"}) && opcode.has("sync")) {
    return {name == "shfl" ? Kind::shuffle : Kind::vote};
  }
  if (name == "cp") {
    return opcode.has("bulk") ? classify_bulk_copy(opcode) : Site{classify_copy(opcode)};
  }
  return {name == "activemask" ? Kind::active_mask : Kind::unknown};
}

bool needs_whole_program(const Opcode& opcode) {
  return is_one_of(opcode.name(), {"mapa", "getctarank"}) ||
         (opcode.name() == "cp" && opcode.has_any({"bulk", "mbarrier"})) ||
         (opcode.has("cluster") && !is_private_to_thread(opcode.name()));
}

}  // namespace warpbook::trace
