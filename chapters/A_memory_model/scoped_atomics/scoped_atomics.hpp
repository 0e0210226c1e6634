// The contract. Leave this file as it is.
#pragma once

// Words are numbers, from 0 to vocabulary - 1. For every document d and word w, on the GPU:
//
//     counts[d * vocabulary + w] = how often w occurs in d
//     found_in[w]                = in how many documents w occurs at all
//
// - words is a device pointer to `documents` rows of `length` words each. Do not change them.
// - counts and found_in are device pointers, and start with arbitrary contents.
// - documents and length may be zero, and vocabulary is from 1 to 1,000,000. No array has more than
//   100,000,000 elements.
// - Ask for no more than you need. Count a document's words with atomics that have the scope of a
//   block. Use no atomic with the scope of the system, no order but relaxed, and no fence.
//   __syncthreads() is fine, and so is atomicAdd_block().
// - Any launch shape will do, but every launch must be valid.
// - The caller waits for the GPU, so you need not.
void count_words(const int* words, int documents, int length, int vocabulary, unsigned* counts,
                 unsigned* found_in);
