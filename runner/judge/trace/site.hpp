// A site is an instruction that the rewritten PTX records. The log has only its number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/result.hpp"

namespace warpbook::trace {

enum class Kind : std::uint8_t {
  none,        // Site 0, which stands for "no caller".
  start,       // The first thread of a kernel tells its launch's shape.
  call,        // Never in the log itself. It gives a line to the sites in a library's function.
  mark,        // An instruction that an exercise requires.
  bit_test,    // It cuts one bit out of a value that came from memory.
  late_start,  // A block that was held back goes on.
  unknown,

  load,
  store,
  atomic,
  copy_in,  // The write to shared memory of a cp.async, which is complete only after a wait.
  commit_copies,
  wait_for_copies,

  fence,
  proxy_fence,  // It lets bulk copies see what threads have written to shared memory.
  signal,       // It releases without accessing the program's data, as an mbarrier's arrive does.
  await,
  barrier,
  arrive,  // At a barrier, without waiting.
  sync_warp,
  shuffle,
  vote,  // Or any other warp function with a mask.
  active_mask,

  commit_bulk,  // These three are for bulk copies out of shared memory.
  wait_for_bulk,
  wait_for_bulk_reads,

  // What an mbarrier counts, to tell which of its phases a copy belongs to. The address is the
  // mbarrier's, and the value a number of arrivals or of bytes.
  init_barrier,
  count_arrivals,
  drop_arrivals,  // From the later phases.
  expect_bytes,
  deliver_bytes,  // By the bulk copy that this thread has just recorded.
  attach_copies,  // The phase also waits for this thread's cp.async copies.
  phase_is_over,  // A wait has succeeded. The value is the parity that it asked for, or
                  // `any_parity`.

  cluster_shape,  // Like `start`.
  cluster_arrive,
  cluster_wait,

  // These two are recorded only when they happen.
  wide_shift,
  out_of_range,
};

inline constexpr unsigned any_parity = 2;

// In a kernel that works in clusters, an address in shared memory has the rank of its block from
// this bit on.
inline constexpr unsigned rank_shift = 32;

// Two accesses that are not plain may overlap in time.
enum class Strength : std::uint8_t {
  plain,
  volatile_data,  // A volatile load whose value is only computed with, so it waits for no flag.
  volatile_flag,  // Any other volatile access.
  atomic,
};

struct Site {
  Kind kind = Kind::none;
  std::string instruction{};  // As an exercise's rules see it: "ld.shared.f32 %f1, [%r2]".
  SourceLine where{};         // Empty in a function that has no line of the user's.
  bool is_library = false;    // It is from a header of the toolkit, even if that was inlined.
  std::string function{};     // Mangled.
  std::size_t position = 0;   // In that function.
  std::size_t loop_end = 0;   // The position at which all loops around it have ended.

  unsigned bytes = 0;  // Of an access, or of the value that is shifted.
  Strength strength = Strength::plain;
  bool is_block_scope = false;
  bool is_system_scope = false;
  bool acquires = false;
  bool releases = false;
  bool skips_l1 = false;
  // An atomic, or a call to one, whose result is not used. Its thread learns nothing from it.
  bool drops_result = false;
  bool is_aligned = false;  // A barrier that all threads must reach at this very instruction.

  bool is_cluster_scope = false;
  bool is_bulk = false;  // One side of a bulk copy. Its size is recorded as the value.
  bool is_async =
      false;  // An access of a bulk copy out of shared memory, complete only after a wait.

  // The array that an access goes to, where the PTX shows it.
  std::string array{};
  unsigned array_bytes = 0;  // 0 if its size is not known.
  bool is_local = false;
  bool is_extern = false;

  [[nodiscard]] bool is_access() const { return kind >= Kind::load && kind <= Kind::copy_in; }
  [[nodiscard]] bool writes() const { return is_access() && kind != Kind::load; }
  [[nodiscard]] bool waits_to_complete() const { return kind == Kind::copy_in || is_async; }
  [[nodiscard]] bool has_mask() const { return kind >= Kind::sync_warp && kind <= Kind::vote; }
};

using Sites = std::vector<Site>;

}  // namespace warpbook::trace
