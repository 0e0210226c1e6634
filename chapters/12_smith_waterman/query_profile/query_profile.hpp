// The contract. Leave this file as it is.
#pragma once

#include <vector_types.h>

#include "search.hpp"

// The query is cut into strips of four positions. The last strip may reach past its end.
inline constexpr int strip_rows = 4;

inline int strips_for(int query_length) { return (query_length + strip_rows - 1) / strip_rows; }

// entries[strip * alphabet_size + letter] holds in x, y, z and w what query positions 4 * strip to
// 4 * strip + 3 earn against that letter of a subject. What positions past the end hold is up to
// you.
struct Profile {
  const char4* entries;  // Device pointer.
  int query_length;
};

// For both functions:
//
// - search.hpp has the limits, but here each entry of the matrix is from -127 to 127.
// - Outputs are device pointers, and start with arbitrary contents. Change none of the inputs.
// - Work on the GPU, in the default stream, and allocate nothing through CUDA. The caller waits for
//   the GPU.

// Fills the strips_for(query.length) * scoring.alphabet_size entries of the query's profile.
void build_profile(Query query, const Scoring& scoring, char4* entries);

// Sets scores[s] to the score of the best local alignment of the query with subject s, for every
// subject. The empty alignment scores 0.
//
// - The profile is from your build_profile. It replaces the matrix, and so search.scoring.matrix
//   is null.
// - It must be at least 1.6 times as fast as a kernel that takes one row of the table in each pass.
void search_with_profile(Profile profile, const Search& search, int* scores);
