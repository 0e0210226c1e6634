// The contract. Leave this file as it is.
#pragma once

#include <cstddef>

constexpr std::size_t scratch_bytes = 65'536;

// Sets *where to the index of the highest of in[0] ... in[n - 1], on the GPU. If several are
// highest, it is the first of them. If n is zero, it is 0.
//
// - in is a device pointer to n finite doubles, of either sign. Do not change them.
// - n is at most 20,000,000.
// - where is a device pointer to one value, which starts with arbitrary contents.
// - scratch is a device pointer to scratch_bytes bytes for any use, aligned as cudaMalloc aligns.
//   It is all zeros before its first call. After that it holds what your last call left there, and
//   n may differ from call to call. Calls do not overlap.
// - Each call makes exactly one launch, also if n is zero, and no cudaMemset or copy.
// - Blocks must hand their results on with a fence or a release.
// - As in any kernel, a block may wait only for those that are sure to have started.
// - From 50,000 values on, share the work among at least 4 blocks. Otherwise any valid launch shape
//   will do.
// - The caller waits for the GPU, so you need not.
void find_peak(const double* in, std::size_t n, std::size_t* where, void* scratch);
