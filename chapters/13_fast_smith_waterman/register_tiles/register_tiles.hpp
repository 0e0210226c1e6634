// The contract. Leave this file as it is.
#pragma once

#include "search.hpp"

// Sets scores[s] to the score of the best local alignment of the query with subject s, for every
// subject, on the GPU. The empty alignment scores 0.
//
// - search.hpp has the limits.
// - No kernel may use local memory.
// - Reach 2 percent of the speed of the cells' 32-bit arithmetic alone. Strips of 8 rows do.
// - scores is a device pointer, and starts with arbitrary contents. Change none of the inputs.
// - Use search.scratch, and allocate nothing through CUDA.
// - Use the default stream. The caller waits for the GPU before it reads scores.
void register_tiles(Query query, const Search& search, int* scores);
