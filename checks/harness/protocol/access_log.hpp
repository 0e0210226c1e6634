// The file that a traced program writes and the runner's trace stage reads. It is a list of
// entries, each followed by its payload. A kernel's payload is what its threads recorded.
#pragma once

#include <array>
#include <cstdint>

namespace harness::access_log {

// The variable that names the file.
inline constexpr const char* file_variable = "WARPBOOK_TRACE";

// Room for about 15 million accesses, and less than the largest file that the sandbox allows.
inline constexpr std::uint64_t most_bytes = std::uint64_t{240} << 20U;

// A site is an instruction that is recorded. The runner numbers them when it rewrites the PTX.
inline constexpr unsigned site_bits = 20;

// One instruction, as some lanes of one warp executed it together.
struct Request {
  std::uint64_t site : site_bits;
  std::uint64_t caller : site_bits;  // The last call that these lanes made from the user's code.
  std::uint64_t warp : 5;
  bool has_operands : 1;    // One Operands for each lane follows.
  bool is_uniform : 1;      // Or just one, since all lanes have the same.
  bool is_after : 1;        // It was recorded after the instruction, and not before.
  std::uint64_t grid : 16;  // Tells the kernels of a graph apart.
  std::uint32_t block;
  std::uint32_t lanes;
};

// For an access, where and what. Other instructions put their own two operands here.
struct Operands {
  std::uint64_t address;
  std::uint64_t value;
};
inline constexpr std::uint64_t in_shared_memory = std::uint64_t{1} << 63U;  // A bit of `address`.

// A kernel's payload is an array of these.
union Slot {
  Request request;
  Operands operands;
};
static_assert(sizeof(Slot) == sizeof(Operands));

// What the rewritten PTX asks of warpbook_record(), as bits.
enum How : std::uint8_t {
  with_operands = 1,
  in_memory = 2,     // The address is a generic one. An access to local memory is left out.
  before_poll = 4,   // An atomic comes next. Left out while the thread spins on it.
  after_poll = 8,    // An atomic or a volatile load gave that value. Repeats are left out.
  ends_thread = 16,  // Going on could crash the kernel, which would lose the log.
};

// What warpbook_record() keeps for each thread.
struct ThreadState {
  std::uint32_t caller;
  std::uint32_t is_spinning;
  std::uint64_t polled;  // A hash of the site and the address.
  std::uint64_t value;
};
// Far more than are resident at once, so threads that share an entry do not run at the same time.
inline constexpr std::uint64_t thread_states = std::uint64_t{1} << 20U;

// In device memory. A request that begins before `capacity` is stored whole.
struct DeviceLog {
  unsigned long long used;
  std::uint64_t capacity;
  Slot* slots;
  ThreadState* threads;
};

enum class Op : std::uint32_t {  // NOLINT(performance-enum-size): Entry must have no padding.
  call,    // The check calls the answer. The payload is the case, a line feed and the input.
  buffer,  // One of the check's buffers: `written`, its name, and in `handle` an element's size.
  allocation,  // Of `written`.
  kernel,      // Or a graph of kernels.
  copy,        // Or a memset, which reads nothing.
  host_access,
  record_event,  // The event is in `handle`.
  wait_event,
  sync_event,
  sync_stream,
  sync_device,
  stalled_kernel,   // What a kernel has recorded so far. It may never end.
  untraced_kernel,  // Its code has no recorder. The payload is its name.
  lost_kernel,      // It crashed, or there was no memory for its log. The payload says which.
  too_large,
  end,  // The program has done all that the check asked.
};

struct Rows {
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;  // In each row.
  std::uint64_t pitch = 0;
  std::uint64_t count = 1;
};

inline constexpr std::uint64_t default_stream = 0;

struct Entry {
  Op op;
  std::uint32_t is_non_blocking = 0;  // The stream does not wait for the default stream.
  std::uint64_t stream = default_stream;
  std::uint64_t handle = 0;
  Rows read{};
  Rows written{};
  std::array<std::uint64_t, 16> call_site{};  // Filled up with zeros.
  std::uint64_t payload_bytes = 0;            // Zeros follow it up to a whole Slot.
};
static_assert(sizeof(Entry) % sizeof(Slot) == 0);

}  // namespace harness::access_log
