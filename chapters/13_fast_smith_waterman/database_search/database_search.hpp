// The contract. Leave this file as it is.
#pragma once

#include <span>

#include "search.hpp"

// Sets scores[q * search.database.count + s] to the score of the best local alignment of query q
// with subject s, for every query and every subject, on the GPU. The empty alignment scores 0.
//
// - search.hpp has the limits. `queries` is in host memory, and may be empty.
// - scores is a device pointer, and starts with arbitrary contents. Change none of the inputs.
// - Use search.scratch, and allocate nothing through CUDA. Ordinary host memory is fine.
// - Use the default stream. The caller waits for the GPU before it reads scores.
// - Reach 5 percent of the speed of the cells' 32-bit arithmetic alone. Any warp pipeline does.
void database_search(std::span<const Query> queries, const Search& search, int* scores);
