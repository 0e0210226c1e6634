// The contract. Leave this file as it is.
#pragma once

// A directed graph. The edges that leave vertex v are those from edge_starts[v] to just before
// edge_starts[v + 1], and edge e leads to vertex targets[e]. A vertex may have no edges or very
// many, an edge may lead back to its own vertex, and several may lead to the same one.
struct Graph {
  int vertices;            // From 1 to 100,000,000.
  int edges;               // From 0 to 1,000,000,000.
  const int* edge_starts;  // vertices + 1 of them. The first is 0, and the last is `edges`.
  const int* targets;
};

constexpr int unreached = -1;

// How many ints of scratch memory breadth_first_search() gets.
constexpr int search_scratch_size(int vertices) { return (4 * vertices) + 1024; }

// On the GPU, sets distances[v] to the least number of edges on a path from source to v, or to
// `unreached` if there is no such path. The source is one of the vertices, and its distance is 0.
//
// - All pointers are device pointers, aligned as cudaMalloc aligns, and nothing overlaps.
// - distances has graph.vertices ints. Do not change the graph.
// - scratch has search_scratch_size(graph.vertices) ints to use as you like.
// - distances and scratch start with arbitrary contents.
// - No races, also none between threads that store the same value.
// - Let the work follow the frontier. In a graph with hundreds of levels of a few vertices each,
//   launch at most 16,384 threads for a level, and copy or clear at most 16,384 bytes for it. Load
//   each element of global memory at most 20 times. All three are averages over the whole call,
//   setting up included. Every thread's loads count, also those of a counter.
// - Share a large frontier among many blocks. CUB and Thrust are not allowed.
// - You may wait for the GPU and read counts back as often as you like.
// - The caller waits for the GPU at the end, so you need not.
void breadth_first_search(Graph graph, int source, int* distances, int* scratch);
