// The contract. Leave this file as it is.
#pragma once

constexpr int filter_radius = 3;
constexpr int filter_size = (2 * filter_radius) + 1;

// Any weights at all. They need not be symmetric, or positive.
struct Filter {
  float weights[filter_size][filter_size];
};

// Filters an image on the GPU. The output pixel in row y and column x is the sum, over every i and
// j below filter_size, of
//
//     filter.weights[i][j] * pixel(y + i - filter_radius, x + j - filter_radius)
//
// pixel(y, x) is in[y * width + x]. Outside the image, it is the nearest pixel inside.
//
// - in and out are device pointers to width * height floats each, as cudaMalloc aligns them, and do
//   not overlap.
// - width and height are each from 0 to 32,768.
// - Add in any order. The check's numbers are such that no product or sum is rounded in a float.
// - out starts with arbitrary contents. Write nothing else, and read nothing outside in.
// - In an image of 203 x 141, load each element of global memory 4 times at most, on average. Every
//   thread's loads count, also those of weights that you have put there. Use no textures, whose
//   loads cannot be counted.
// - Share a large image among many blocks. Any launch shape will do, if it is valid.
// - The caller waits for the GPU, so you need not.
void convolution(const float* in, float* out, int width, int height, Filter filter);
