// The contract. Leave this file as it is.
#pragma once

#include <cstddef>

struct alignas(8) Point {
  int x;
  int y;

  bool operator==(const Point&) const = default;
};

constexpr int most_centres = 256;
constexpr int largest_coordinate = 30'000;  // So a squared distance fits an int.
constexpr std::size_t k_means_scratch_bytes = std::size_t{1} << 20U;

// On the GPU, sorts n points into k groups, each around a centre. `centres` holds a first guess,
// which is improved in `rounds` rounds. One round is:
//
// 1. labels[i] becomes the index of the centre nearest to points[i], by dx * dx + dy * dy. Of
//    centres that are equally near, the one with the lowest index wins.
// 2. Each centre moves to the mean of the points that have its label, with x and y rounded down.
//    A centre with no points stays where it is.
//
// The call ends with step 2 of the last round: do not label the points once more.
//
// - All pointers are device pointers, aligned as cudaMalloc aligns, and nothing overlaps.
// - points and labels have n elements, and centres has k. Do not change points.
// - n is from 0 to 100 million, k from 1 to most_centres, and rounds from 1 to 100.
// - Coordinates, also in the first guess, are from 0 to largest_coordinate. Results must be exact.
// - scratch has k_means_scratch_bytes to use as you like. You may allocate more.
// - labels and scratch start with arbitrary contents.
// - Keep atomics in global memory few. In one round with 60,000 points and 3 centres, you may make
//   60,000, and one more for each other element that you load.
// - Share a million points or more among several blocks.
// - The caller waits for the GPU, so you need not.
void k_means(const Point* points, int n, Point* centres, int k, int rounds, int* labels,
             void* scratch);
