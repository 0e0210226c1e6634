// The contract. Leave this file as it is.
#pragma once

#include <cstddef>

// How many ints of scratch memory compact() gets for n values.
constexpr std::size_t compact_scratch_size(std::size_t n) { return (n / 16) + 16384; }

// On the GPU, copies the values of `in` that are at least `threshold` to the start of `out`, with
// no gaps and in their original order. Sets *count to how many there are.
//
// - All pointers are device pointers, aligned as cudaMalloc aligns, and nothing overlaps.
// - in and out have n ints each. Do not change in. What out holds after the values is up to you.
// - n is at most a billion, and may be zero. The values and the threshold may be any ints.
// - scratch has compact_scratch_size(n) ints to use as you like, so you need allocate nothing.
// - out, *count and scratch start with arbitrary contents.
// - Lanes must find their places with a ballot, and store their values together: on average two
//   lanes or more take part in a store. CUB and Thrust are not allowed.
// - On a large array, take at most 20 times as long as cub::DeviceSelect.
// - The caller waits for the GPU, so you need not.
void compact(const int* in, std::size_t n, int threshold, int* out, int* count, int* scratch);
