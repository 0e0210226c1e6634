// The contract. Leave this file as it is.
#pragma once

#include <cstddef>

// How many bytes of scratch memory single_pass_scan() gets for n values. A multiple of 8.
constexpr std::size_t look_back_bytes(std::size_t n) { return 8 * ((n / 128) + 1024); }

// On the GPU, sets out[i] to the sum of the values before in[i], so that out[0] is 0.
//
// - All pointers are device pointers, aligned as cudaMalloc aligns, and nothing overlaps.
// - in and out have n ints each. Do not change in.
// - Values may be negative. Whichever of them you add together, the sum fits an int.
// - n is at most a billion, and may be zero.
// - scratch has look_back_bytes(n) bytes to use as you like, so you need allocate nothing.
// - out and scratch start with arbitrary contents.
// - Launch one kernel at most, with several blocks if n is in the millions. cudaMemset and
//   cudaMemsetAsync do not count as launches.
// - Blocks may start in any order, so hand out the tiles with an atomic, and do not use blockIdx.
// - Load each value once. The judge counts loads from scratch too, and to leave room for those it
//   allows 1.9 loads of each byte on average. A waiting loop that finds its flag unchanged adds
//   none.
// - CUB and Thrust are not allowed.
// - The caller waits for the GPU, so you need not.
void single_pass_scan(const int* in, std::size_t n, int* out, void* scratch);
