// The contract. Leave this file as it is.
#pragma once

#include <vector_types.h>

#include "search.hpp"

// Subjects 0 to 31 are group 0, subjects 32 to 63 group 1, and so on. Each group has 32 slots for
// each residue of its first subject, which is its longest. That holds for the last group too, even
// if it has fewer subjects. Residue j of subject s belongs in this slot:
//
//     group_starts[s / group_size] + j * group_size + s % group_size
//
// The slots that no residue belongs in are padding.
inline constexpr int group_size = 32;

// What a strip hands down to the one below it.
struct alignas(8) Cell {
  int h;
  int f;
};

// Every pointer is a device pointer.
struct InterleavedSearch {
  const std::uint8_t* slots;        // As your interleave left them. The padding holds residue 0.
  const std::size_t* group_starts;  // One for each group.
  const int* lengths;               // One for each subject, the longest first. May be zero.
  int count;
  Scoring scoring;
  // Scratch, with arbitrary contents. A subject may use only the cells of its own column of slots.
  // That includes the padding at its foot. It need not use them all.
  Cell* cells;     // One for each slot.
  char4* profile;  // Room for (query.length + 3) / 4 * scoring.alphabet_size entries.
};

// For both functions:
//
// - search.hpp has the limits, but here each entry of the matrix is from -127 to 127.
// - Outputs are device pointers. Change none of the inputs.
// - Work on the GPU, in the default stream, and allocate nothing through CUDA. The caller waits for
//   the GPU.

// Copies each residue of the database to its slot. The slots start as zeros, and the padding must
// stay so. A database is interleaved once for all its queries, so this is not timed.
void interleave(const Database& database, const std::size_t* group_starts, std::uint8_t* slots);

// Sets scores[s] to the score of the best local alignment of the query with subject s, for every
// subject. The empty alignment scores 0, and the scores start with arbitrary contents.
void interleaved_database(Query query, const InterleavedSearch& search, int* scores);
