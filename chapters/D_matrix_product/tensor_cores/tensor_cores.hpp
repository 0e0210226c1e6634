// The contract. Leave this file as it is.
#pragma once

#include <cuda_fp16.h>

// Sets c (m x n) to the product of a (m x k) and b (k x n), on the GPU.
//
// - a, b and c are row-major matrices in device memory, with no padding, and do not overlap.
// - m, n and k are from 1 to 20,000, so every index fits an int.
// - n and k are multiples of 8, and each matrix begins at a multiple of 32 bytes.
// - Add the terms in any order, but keep the sums as floats.
// - c starts with arbitrary contents. Write nothing else.
// - Share the work among many blocks. The caller waits for the GPU, so you need not.
// - Your speed is shown beside that of cuBLAS. There is no pass mark.
//
// Multiply on the tensor cores, with wmma or with mma.sync, which fragments.cuh wraps. Stage tiles
// of a and b in shared memory. The judge counts your accesses at m = n = 128 and k = 256. For each
// element of a and b, on average, you may load:
//
// - 4 elements from global memory, as tiles of 32 x 32 in c do;
// - 6 elements from shared memory, as patches of 16 x 32 in each warp do. A sum that you read back
//   from there counts too, as two elements.
//
// A warp's request to shared memory, such as the load of a fragment, may average 3 bank conflicts,
// for all its 32 lanes together.
void tensor_cores(const __half* a, const __half* b, float* c, int m, int n, int k);
