// The contract. Leave this file as it is.
#pragma once

// On the GPU, lets heat spread through a metal plate for `steps` steps of time.
//
// `plate` holds a temperature for each cell, row by row. In one step, a cell at temperature t
// becomes
//
//     t + rate * (above + below + left + right - 4 * t)
//
// where all five temperatures are those from before the step. Cells on the edge, in the first or
// last row or column, keep their temperatures. After the last step, the result is in `plate`.
//
// - plate and scratch are device pointers to rows * columns floats each, aligned as cudaMalloc
//   aligns, and do not overlap. scratch starts with arbitrary contents, and is yours to use.
// - rows and columns are from 0 to 16384, and steps is from 0 to 10000.
// - Temperatures are from 0 to 100, and rate is from 0 to 0.25.
// - Add in any order. A result may be off by 0.0002 for each step.
// - On a plate of 70 rows and 101 columns, a warp's stores may touch at most 3 times as many
//   sectors as their bytes would fill, on average.
// - Share a plate of a million cells or more among several blocks.
// - The caller waits for the GPU, so you need not.
void diffuse(float* plate, float* scratch, int rows, int columns, float rate, int steps);
