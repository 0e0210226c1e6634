// The contract. Leave this file as it is.
#pragma once

// Sets c (m x n) to the product of a (m x k) and b (k x n), on the GPU.
//
// - a, b and c are row-major matrices in device memory, with no padding, and do not overlap.
// - m, n and k are from 1 to 20,000, so every index fits an int.
// - n and k are multiples of 4, and each matrix begins at a multiple of 16 bytes.
// - Add the terms in any order, but with all of a float's precision.
// - c starts with arbitrary contents. Write nothing else.
// - Share the work among many blocks. The caller waits for the GPU, so you need not.
// - Your speed is shown beside that of cuBLAS. There is no pass mark.
//
// Stage tiles of a and b in shared memory. The judge counts your accesses at m = n = k = 128. For
// each element of a and b, on average, you may load:
//
// - 4 elements from global memory, as tiles of 32 x 32 in c do;
// - 48 elements from shared memory, as patches of 2 x 4 in each thread do.
//
// Use 16-byte loads in both memories: in global memory, a lane's load must average at least 12
// bytes. A warp's request to shared memory may have 1 bank conflict on average, for all its 32
// lanes together.
void vector_loads(const float* a, const float* b, float* c, int m, int n, int k);
