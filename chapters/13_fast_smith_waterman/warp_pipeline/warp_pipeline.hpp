// The contract. Leave this file as it is.
#pragma once

#include "search.hpp"

inline constexpr int longest_query = 384;

// Sets scores[s] to the score of the best local alignment of the query with subject s, for every
// subject, on the GPU. The empty alignment scores 0.
//
// - The query has at most longest_query residues. search.hpp has the other limits.
// - The lanes of a warp share a subject, and hand values on with shuffles. The substitution scores
//   come from shared memory, and no kernel may use local memory.
// - Reach 8 percent of the speed of the cells' 32-bit arithmetic alone. Any warp pipeline does.
// - scores is a device pointer, and starts with arbitrary contents. Change none of the inputs.
// - Use search.scratch, and allocate nothing through CUDA.
// - Use the default stream. The caller waits for the GPU before it reads scores.
void warp_pipeline(Query query, const Search& search, int* scores);
