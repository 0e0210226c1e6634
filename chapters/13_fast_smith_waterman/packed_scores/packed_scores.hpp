// The contract. Leave this file as it is.
#pragma once

#include "search.hpp"

// Sets scores[s] to the score of the best local alignment of the query with subject s, for every
// subject, on the GPU. The empty alignment scores 0.
//
// - search.hpp has the limits. Every score must be exact, also those that do not fit in 16 bits.
// - Keep two scores in a register, and take their maxima with functions that work on both halves.
//   A second pass in 32 bits may redo those that overflow. No kernel may use local memory.
// - Reach 5 percent of the speed of the cells' 32-bit arithmetic alone. Any warp pipeline does.
// - scores is a device pointer, and starts with arbitrary contents. Change none of the inputs.
// - Use search.scratch, and allocate nothing through CUDA.
// - Use the default stream. The caller waits for the GPU before it reads scores.
void packed_scores(Query query, const Search& search, int* scores);
