// Ready-made parts for the warp pipelines of chapter 13. Leave this file as it is.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "cuda_check.hpp"
#include "search.hpp"

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;

// One more letter than any alphabet has. It scores 0 against everything, and so do the rows beyond
// the end of the query. A cell of padding can therefore never beat the real cells before it.
constexpr int padding_letter = 28;

// These three are for one-dimensional launches with whole warps.
__device__ inline int lane_index() { return static_cast<int>(threadIdx.x % warp_size); }

__device__ inline int warp_index() {
  return static_cast<int>((blockIdx.x * (blockDim.x / warp_size)) + (threadIdx.x / warp_size));
}

__device__ inline int warp_count() {
  return static_cast<int>(gridDim.x * (blockDim.x / warp_size));
}

// The whole warp calls this, and every lane gets the result.
__device__ inline int warp_max(int value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value = max(value, __shfl_xor_sync(all_lanes, value, distance));
  }
  return value;
}

// Enough blocks to give each job a warp, but no more than the GPU holds at once. At least one.
template <typename Kernel>
int resident_blocks(Kernel kernel, int block_size, int jobs) {
  int device = 0;
  int multiprocessors = 0;
  int blocks_each = 0;
  cuda_check(cudaGetDevice(&device));
  cuda_check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  cuda_check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, block_size, 0));
  const int warps = block_size / warp_size;
  return std::max(1, std::min((jobs + warps - 1) / warps, blocks_each * multiprocessors));
}

struct Subject {
  const std::uint8_t* residues;
  std::size_t offset;  // Of its first residue in the database.
  int length;

  // As unsigned, a negative column is a huge one, so one comparison tests both ends.
  [[nodiscard]] __device__ bool has(int column) const {
    return static_cast<unsigned>(column) < static_cast<unsigned>(length);
  }

  // Any column will do. Before the subject and after it there is padding.
  [[nodiscard]] __device__ int letter(int column) const {
    return has(column) ? residues[column] : padding_letter;
  }
};

// Beyond the last subject there are empty ones.
__device__ inline Subject subject_at(const Database& database, int s) {
  const std::size_t begin = database.offsets[min(s, database.count)];
  const std::size_t end = database.offsets[min(s + 1, database.count)];
  return {database.residues + begin, begin, static_cast<int>(end - begin)};
}

__device__ inline int substitution(Query query, int row, int letter, const Scoring& scoring) {
  const bool is_real = row < query.length && letter < scoring.alphabet_size;
  return is_real ? scoring.matrix[(query.residues[row] * scoring.alphabet_size) + letter] : 0;
}

// What one column's letter earns in each row of a strip.
template <typename Score, int Rows>
struct Column {
  Score rows[Rows];
};

// What a cell hands to the one below it. Above the table, both are 0.
struct alignas(8) Edge {
  int h;
  int f;
};

// The query profile of one tile, for shared memory. Lane l has `Rows` rows, from row l * Rows of
// the tile on.
template <int Rows>
class Profile {
  static_assert(Rows % 4 == 0, "A load fetches four rows.");

 public:
  // The whole block calls this. It ends with a barrier. To fill again, put one before it too.
  __device__ void fill(Query query, int first_row, const Scoring& scoring) {
    const int lane = lane_index();
    const auto warps = static_cast<int>(blockDim.x / warp_size);
    for (int letter = warp_index() % warps; letter <= padding_letter; letter += warps) {
      for (int quad = 0; quad < Rows / 4; ++quad) {
        const int row = first_row + (lane * Rows) + (4 * quad);
        const auto score = [&](int r) { return substitution(query, row + r, letter, scoring); };
        quads_[letter][quad][lane] = {score(0), score(1), score(2), score(3)};
      }
    }
    __syncthreads();
  }

  // For the rows of the lane that calls.
  [[nodiscard]] __device__ Column<int, Rows> column(int letter) const {
    Column<int, Rows> column{};
#pragma unroll
    for (int r = 0; r < Rows; r += 4) {
      const int4 quad = quads_[letter][r / 4][lane_index()];
      column.rows[r] = quad.x;
      column.rows[r + 1] = quad.y;
      column.rows[r + 2] = quad.z;
      column.rows[r + 3] = quad.w;
    }
    return column;
  }

 private:
  // The lane comes last, so that it alone decides the banks, whatever letters the lanes have.
  int4 quads_[padding_letter + 1][Rows / 4][warp_size];
};

// Two 16-bit numbers in one word.
__host__ __device__ inline unsigned pack(int low, int high) {
  return (static_cast<unsigned>(low) & 0xFFFFU) | (static_cast<unsigned>(high) << 16U);
}

__device__ inline int low_half(unsigned word) { return static_cast<std::int16_t>(word); }
__device__ inline int high_half(unsigned word) { return static_cast<std::int16_t>(word >> 16U); }

// Like Profile, with 16-bit entries, for two subjects at once.
template <int Rows>
class PairProfile {
  static_assert(Rows % 8 == 0, "A load fetches eight rows.");

 public:
  // The whole block calls this. It ends with a barrier. To fill again, put one before it too.
  __device__ void fill(Query query, int first_row, const Scoring& scoring) {
    const int lane = lane_index();
    const auto warps = static_cast<int>(blockDim.x / warp_size);
    for (int letter = warp_index() % warps; letter <= padding_letter; letter += warps) {
      for (int octet = 0; octet < Rows / 8; ++octet) {
        const int row = first_row + (lane * Rows) + (8 * octet);
        const auto two_rows = [&](int r) {
          return pack(substitution(query, row + r, letter, scoring),
                      substitution(query, row + r + 1, letter, scoring));
        };
        octets_[letter][octet][lane] = {two_rows(0), two_rows(2), two_rows(4), two_rows(6)};
      }
    }
    __syncthreads();
  }

  // Each word has one row's score for `low_letter` in its low half, and for `high_letter` above it.
  [[nodiscard]] __device__ Column<unsigned, Rows> column(int low_letter, int high_letter) const {
    constexpr unsigned low_halves = 0x5410;  // The bytes that __byte_perm is to pick.
    constexpr unsigned high_halves = 0x7632;
    Column<unsigned, Rows> column{};
#pragma unroll
    for (int r = 0; r < Rows; r += 8) {
      const uint4 low = octets_[low_letter][r / 8][lane_index()];
      const uint4 high = octets_[high_letter][r / 8][lane_index()];
      const auto regroup = [&](int row, unsigned a, unsigned b) {
        column.rows[row] = __byte_perm(a, b, low_halves);
        column.rows[row + 1] = __byte_perm(a, b, high_halves);
      };
      regroup(r, low.x, high.x);
      regroup(r + 2, low.y, high.y);
      regroup(r + 4, low.z, high.z);
      regroup(r + 6, low.w, high.w);
    }
    return column;
  }

 private:
  uint4 octets_[padding_letter + 1][Rows / 8][warp_size];
};
