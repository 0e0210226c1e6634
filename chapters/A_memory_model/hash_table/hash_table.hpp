// The contract. Leave this file as it is.
#pragma once

struct Point {
  int x;
  int y;
  int z;
};

struct Slot {
  unsigned state;  // 0 while the slot is empty. What other values mean is up to you.
  Point key;       // These two are arbitrary while the slot is empty.
  int value;
};

// You write this function in hash_table.cuh:
//
//     __device__ int find_or_insert(Slot* table, int capacity, Point key, int value);
//
// It returns the index of the slot that holds `key`. If none does, it first stores key and value in
// an empty slot. If there is no empty slot either, it returns -1.
//
// - table is `capacity` slots in global memory. capacity is any number from 1 to 100,000,000.
// - A key's coordinates may be any ints. Two keys are equal if all three are.
// - Any threads of any blocks may call it at once, with equal keys or different ones. Do not count
//   on a whole warp or block making the call.
// - A key never gets two slots. Of the calls that bring a new key, any one may store its value.
// - A slot that has been filled keeps its key and value for good, also for later launches.
// - When the call returns, its thread may read that slot's key and value with plain loads.
// - Scatter the keys, with a hash of all three coordinates. When a grid of points fills half of the
//   table, the kernel may load each byte of global memory at most 10 times on average. Atomic loads
//   count too, but not those of a waiting loop that finds its slot unchanged. A compare-and-swap
//   does not count.

// The check calls this. It is in weld.cu, and merges the corners that a mesh's triangles share.
//
// A thread for each i below n looks up points[i], and offers first_number + i as its number. It
// stores what your function returned in slots[i], and that slot's value, or -1, in numbers[i].
void weld(const Point* points, int n, int first_number, Slot* table, int capacity, int* slots,
          int* numbers);
