// Records what host code reads and writes in pinned and managed memory while the GPU has work.
#pragma once

#include <cstddef>

#include "harness/protocol/access_log.hpp"
#include "harness/protocol/trace.hpp"

namespace harness::tracing {

void watch_host_memory(const Region& region);

// `code` is where the access stands in the program.
void note_host_access(const volatile void* memory, std::size_t bytes, bool is_write,
                      const void* code);

// Writes out the accesses so far, since they came before `next`.
void before_cuda_call(const access_log::Entry& next);

}  // namespace harness::tracing
