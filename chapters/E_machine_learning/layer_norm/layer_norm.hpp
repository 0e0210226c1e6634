// The contract. Leave this file as it is.
#pragma once

constexpr int most_columns = 8192;

// Normalizes each row of a row-major matrix, on the GPU:
//
//     mean      = (the sum of the row's values) / columns
//     variance  = (the sum of the squares of their distances from the mean) / columns
//     deviation = sqrt(variance + epsilon)
//     out[r][c] = (in[r][c] - mean) / deviation * gamma[c] + beta[c]
//
// - in and out hold rows * columns floats each, and gamma and beta hold columns floats. All are
//   device pointers, as cudaMalloc aligns them, and none overlap.
// - columns is a multiple of 4, from 0 to most_columns. rows is from 0 to a million. There are at
//   most 2^30 values.
// - in is from -10,000 to 10,000, gamma and beta from -2 to 2, and epsilon from 1e-6 to 1.
// - An output may be off by 0.001 + 0.00001 * |mean| / deviation. Floats are enough for that.
// - out starts with arbitrary contents. Write nothing else, and read nothing outside the inputs.
// - For each output, load one value each of in, gamma and beta from global memory, and no more.
//   That loads gamma and beta again for every row, so with 16 long rows the judge allows 3 loads of
//   each element, on average over the three arrays. They may touch twice the sectors that their
//   bytes would fill. Use no textures, whose loads cannot be counted.
// - Between its load and its store, keep a row in registers or shared memory: not in out, in
//   scratch or in local memory.
// - Share a large matrix among many blocks. Any launch shape will do, if it is valid.
// - The caller waits for the GPU, so you need not.
void layer_norm(const float* in, const float* gamma, const float* beta, float* out, int rows,
                int columns, float epsilon);
