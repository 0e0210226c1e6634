// The contract. Leave this file as it is.
#pragma once

// So aligned, a whole record is one load or one store.
struct alignas(8) Record {
  int key;  // Any int at all.
  int value;
};

// How many ints of scratch memory merge() gets for that many records in all.
constexpr int merge_scratch_size(int records) { return (records / 2) + 1024; }

// On the GPU, merges a and b, which are each in ascending order of key, into out in the same order.
// The merge is stable: among records with equal keys, those of a come before those of b, and the
// records of one input keep their order.
//
// - All pointers are device pointers, aligned as cudaMalloc aligns, and nothing overlaps.
// - a has a_size records, b has b_size, and out has room for exactly both. Do not change a or b.
// - Each size is from 0 to 500,000,000. One may be far larger than the other.
// - scratch has merge_scratch_size(a_size + b_size) ints to use as you like, or not at all.
// - out and scratch start with arbitrary contents.
// - The judge counts the next two with about 20,000 records in each input.
// - Load each byte of global memory 4 times at most, on average. Every thread's loads count, also
//   those of a search.
// - Let a warp store records side by side. On average, a store to global memory has at least 8
//   lanes, and touches at most 3 times as many sectors as its bytes would fill.
// - Share large inputs among many blocks. CUB and Thrust are not allowed.
// - The caller waits for the GPU, so you need not.
void merge(const Record* a, int a_size, const Record* b, int b_size, Record* out, int* scratch);
