// The trace stage compiles host code with -fsanitize=thread, which makes the compiler call one of
// these functions at each access. They stand in for ThreadSanitizer's own library.
#include <cstddef>
#include <cstdint>

#include "harness/subject/trace/host_accesses.hpp"

// NOLINTBEGIN: the compiler and the linker set these names and signatures.
#define NOTE(memory, bytes, is_write) \
  harness::tracing::note_host_access(memory, bytes, is_write, __builtin_return_address(0))

#define ACCESSES(bytes)                                                           \
  void __tsan_read##bytes(void* memory) { NOTE(memory, bytes, false); }           \
  void __tsan_write##bytes(void* memory) { NOTE(memory, bytes, true); }           \
  void __tsan_unaligned_read##bytes(void* memory) { NOTE(memory, bytes, false); } \
  void __tsan_unaligned_write##bytes(void* memory) { NOTE(memory, bytes, true); }

// Atomics are only carried out. Each gets the strongest order, whatever it asked for.
#define UPDATE(bits, name, builtin)                                             \
  std::uint##bits##_t __tsan_atomic##bits##_##name(std::uint##bits##_t* at,     \
                                                   std::uint##bits##_t value) { \
    return builtin(at, value, __ATOMIC_SEQ_CST);                                \
  }
#define COMPARE(bits, name)                                                                \
  int __tsan_atomic##bits##_##name(std::uint##bits##_t* at, std::uint##bits##_t* expected, \
                                   std::uint##bits##_t value) {                            \
    return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST,       \
                                       __ATOMIC_SEQ_CST);                                  \
  }
#define ATOMICS(bits)                                                                     \
  std::uint##bits##_t __tsan_atomic##bits##_load(const std::uint##bits##_t* at) {         \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                         \
  }                                                                                       \
  std::uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                         \
      std::uint##bits##_t* at, std::uint##bits##_t expected, std::uint##bits##_t value) { \
    return __sync_val_compare_and_swap(at, expected, value);                              \
  }                                                                                       \
  UPDATE(bits, store, __atomic_exchange_n)                                                \
  UPDATE(bits, exchange, __atomic_exchange_n)                                             \
  UPDATE(bits, fetch_add, __atomic_fetch_add)                                             \
  UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                             \
  UPDATE(bits, fetch_and, __atomic_fetch_and)                                             \
  UPDATE(bits, fetch_or, __atomic_fetch_or)                                               \
  UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                             \
  UPDATE(bits, fetch_nand, __atomic_fetch_nand)                                           \
  COMPARE(bits, compare_exchange_strong)                                                  \
  COMPARE(bits, compare_exchange_weak)

extern "C" {

ACCESSES(1)
ACCESSES(2)
ACCESSES(4)
ACCESSES(8)
ACCESSES(16)
void __tsan_read_range(void* memory, std::size_t bytes) { NOTE(memory, bytes, false); }
void __tsan_write_range(void* memory, std::size_t bytes) { NOTE(memory, bytes, true); }

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)
void __tsan_atomic_thread_fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

void __tsan_atomic_signal_fence() {}
void __tsan_init() {}
void __tsan_func_entry() {}
void __tsan_func_exit() {}
void __tsan_vptr_read() {}
void __tsan_vptr_update() {}

// Only a traced program is linked with --wrap for these three, so the originals are weak.
[[gnu::weak]] void* __real_memmove(void* to, const void* from, std::size_t bytes);
[[gnu::weak]] void* __real_memset(void* to, int value, std::size_t bytes);

void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
  NOTE(from, bytes, false);
  NOTE(to, bytes, true);
  return __real_memmove(to, from, bytes);
}
void* __wrap_memset(void* to, int value, std::size_t bytes) {
  NOTE(to, bytes, true);
  return __real_memset(to, value, bytes);
}
[[gnu::alias("__wrap_memmove")]] void* __wrap_memcpy(void*, const void*, std::size_t);

// clang calls them by these names.
[[gnu::alias("__wrap_memmove")]] void* __tsan_memcpy(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memmove")]] void* __tsan_memmove(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memset")]] void* __tsan_memset(void*, int, std::size_t);

}  // extern "C"
// NOLINTEND
