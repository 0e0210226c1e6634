// The contract. Leave this file as it is.
#pragma once

#include <cuda_runtime_api.h>

// Transposes a matrix on the GPU: out[c * rows + r] = in[r * columns + c].
//
// - in is rows x columns and out is columns x rows. Both are row-major device arrays, as cudaMalloc
//   aligns them, and they do not overlap.
// - rows and columns are each from 0 to 100,000, and their product fits an int.
// - out starts with arbitrary contents. Write nothing else.
// - The values go through a tile in shared memory, of 32 x 32 or more, laid out by tile_slot.
// - So a warp reads along a row of in and writes along a row of out. Its requests touch at most
//   four times as many 32-byte sectors as their bytes would fill.
// - On a large matrix, reach at least a quarter of the speed of a copy from in to out.
// - Any launch shape will do, but every launch must be valid.
// - The caller waits for the GPU, so you need not.
void transpose(const float* in, float* out, int rows, int columns);

// Where your shared array of floats keeps the tile's element in row y and column x.
//
// Your kernel must call this to index the array. The check calls it too, on the CPU, for every y
// and x below 32. So do not mark it inline or __forceinline__: the compiler inlines it anyway.
//
// - No two elements have the same slot.
// - The 32 elements of each row lie in 32 different banks, and so do the 32 of each column.
__host__ __device__ unsigned tile_slot(unsigned y, unsigned x);
