// The contract. Leave this file as it is.
#pragma once

// Smooths a signal on the GPU. For every i below n:
//
//     out[i] = in[i - 2] + 4 * in[i - 1] + 6 * in[i] + 4 * in[i + 1] + in[i + 2]
//
// A sample before in[0] or after in[n - 1] counts as 0, and must not be read. The sums fit an int.
//
// - in and out are device pointers to n ints each, as cudaMalloc aligns them, and do not overlap.
// - 0 <= n <= 1,000,000,000.
// - out starts with arbitrary contents. Write nothing else.
// - A block's threads share their samples through a tile in shared memory. A halo is the usual way
//   to reach those just beyond the tile, but reading them from `in` is right too. On average, load
//   each sample from `in` twice at most.
// - On a long signal, reach at least a fifth of the speed of a copy from in to out.
// - Any launch shape will do, but every launch must be valid.
// - The caller waits for the GPU, so you need not.
void smooth(const int* in, int* out, int n);
