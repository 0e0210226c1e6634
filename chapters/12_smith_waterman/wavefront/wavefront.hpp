// The contract. Leave this file as it is.
#pragma once

#include "search.hpp"

// Sets scores[s] to the score of the best local alignment of the query with subject s, for every
// subject of the database, on the GPU. The empty alignment counts, and scores 0.
//
// - search.hpp describes the arguments. The query and the subjects may be longer than any block.
// - scores is a device pointer to database.count ints, which start with arbitrary contents. Change
//   none of the inputs, and allocate nothing through CUDA: search.scratch is there for you.
// - Many threads work on each subject at once, and pass cells to each other through shared memory.
//   Any valid launch shape will do.
// - Given only as many subjects as the GPU has multiprocessors, and a query of 512 residues, be at
//   least twice as fast as a plain kernel with one thread for each subject.
// - The caller waits for the GPU before it reads scores.
void wavefront(Query query, const Search& search, int* scores);
