// The contract. Leave this file as it is.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

#include "watched_order.hpp"

// A library, which the check provides. Each function queues one kernel on `stream`, and returns.
// decode writes samples[0..n) from codes[0..n). filter reads those samples, and writes out[0..n).
void decode(const std::uint8_t* codes, int* samples, std::size_t n, cudaStream_t stream);
void filter(const int* samples, int* out, std::size_t n, cudaStream_t stream);

// Returns a new pool of the current device's memory, which the caller will destroy. When the host
// waits for the GPU, the pool is to give back unused memory only while it holds over keep_bytes.
cudaMemPool_t make_pool(std::size_t keep_bytes);

// Queues one decode on `producer`, and then one filter of its samples on `consumer`.
//
// - codes and out are device pointers. n is at least 1, and differs from batch to batch.
// - Allocate the samples from `pool`, and name it in that call. Queue their free before you return.
//   Queue no kernels or copies of your own.
// - Leak nothing. You may keep events to use again, but not one more with every batch.
// - Neither wait for the GPU nor ask whether it has finished. The caller may queue many batches
//   before the first has started.
// - Nothing on `producer` may wait for `consumer`: the next batch's decode must be free to start
//   while this one's filter runs.
// - The two streams differ, and neither takes turns with the default stream. The caller waits for
//   them, so you need not.
void process_batch(const std::uint8_t* codes, int* out, std::size_t n, cudaMemPool_t pool,
                   cudaStream_t producer, cudaStream_t consumer);
