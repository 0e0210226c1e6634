// Each lane of a warp holds up to 48 rows of a query in registers, and the whole database streams
// through the lanes. A register has two 16-bit scores. Larger ones are computed again in 32 bits.
#include <cuda_fp16.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "cuda_check.hpp"
#include "database_search.hpp"

namespace {

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;

template <typename T>
__host__ __device__ constexpr T divide_up(T amount, T part) {
  return (amount + part - 1) / part;
}

// ---- Two scores in a register ------------------------------------------------------------------

using Scores = std::uint32_t;

#if __CUDA_ARCH__ >= 900 && __CUDA_ARCH__ / 100 != 11  // These have packed integers.

constexpr int exact_limit = 32'767 - 500;   // From here on, the next sum may wrap.
constexpr Scores prohibitive = 0x80008000;  // Wipes out any score that it is added to.

__device__ std::uint32_t pattern(int score) { return score & 0xFFFF; }
__device__ Scores add(Scores a, Scores b) { return __vadd2(a, b); }
__device__ Scores max_of(Scores a, Scores b, Scores c) { return __vimax3_s16x2(a, b, c); }
__device__ Scores gap_score(Scores gap, Scores extend, Scores opened) {
  return __viaddmax_s16x2_relu(gap, extend, opened);
}
__device__ Scores with_floor(Scores gap) { return gap; }  // gap_score has seen to it.

#else  // Half precision is faster here. Each bit pattern from 0 to 2048 is that many times 2^-24.

constexpr int exact_limit = 2048;           // Sums that reach this may have been rounded.
constexpr Scores prohibitive = 0xBC00BC00;  // Minus one.

__device__ __half2 as_halves(Scores bits) { return reinterpret_cast<const __half2&>(bits); }
__device__ Scores as_bits(const __half2& halves) { return reinterpret_cast<const Scores&>(halves); }

__device__ std::uint32_t pattern(int score) { return score < 0 ? 0x8000 - score : score; }
__device__ Scores add(Scores a, Scores b) { return as_bits(__hadd2(as_halves(a), as_halves(b))); }
__device__ Scores max_of(Scores a, Scores b) {
#if __CUDA_ARCH__ >= 800
  return as_bits(__hmax2(as_halves(a), as_halves(b)));
#else
  const Scores a_wins = __hgt2_mask(as_halves(a), as_halves(b));
  return (a & a_wins) | (b & ~a_wins);
#endif
}
__device__ Scores max_of(Scores a, Scores b, Scores c) { return max_of(max_of(a, b), c); }
__device__ Scores gap_score(Scores gap, Scores extend, Scores opened) {
  return max_of(add(gap, extend), opened);
}
__device__ Scores with_floor(Scores gap) { return max_of(gap, 0); }

#endif

__device__ Scores twice(int score) { return pattern(score) * 0x10001U; }

// ---- The database as one stream ----------------------------------------------------------------
//
// A warp takes a group of 1, 2 or 4 neighbouring subjects at once, each on its own track. A step
// is a word of four letters for each track. The groups follow each other, so a warp's pipeline
// stays full from one to the next.

constexpr int columns_a_step = 4;
constexpr std::uint32_t ends_group = 1U << 31U;  // Such a step ends in two columns of padding.

struct Stream {
  Database database;
  int tracks;
  std::uint32_t* words;

  [[nodiscard]] __host__ __device__ int groups() const { return divide_up(database.count, tracks); }

  // `offset` is where the previous group's first subject ends. No subject is longer than those
  // before it, so their mean leaves room for its group, and no scan is needed. Five more columns
  // for each group cover the rounding and the padding.
  [[nodiscard]] __host__ __device__ std::size_t steps_before(int group, std::size_t offset) const {
    const std::size_t columns =
        ((static_cast<std::size_t>(database.longest) * (tracks - 1)) + offset) / tracks;
    return (columns + (std::size_t{5} * group)) / columns_a_step;
  }

  [[nodiscard]] std::size_t most_steps() const {
    return steps_before(groups(), database.residue_count);
  }

  [[nodiscard]] __device__ std::size_t first_step(int group) const {
    return group == 0 ? 0 : steps_before(group, database.offsets[((group - 1) * tracks) + 1]);
  }

  // The stream is dealt out in runs that get shorter and shorter. Long runs seldom drain a
  // pipeline, and short ones at the end let all warps finish together.
  [[nodiscard]] __device__ int first_group(int run, int runs) const {
    const std::size_t steps = first_step(groups());
    const std::size_t start = steps - (steps * (runs - run) / runs * (runs - run) / runs);
    int low = 0;
    for (int high = groups(); low < high;) {
      const int middle = (low + high) / 2;
      if (first_step(middle) < start) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
};

// A warp for each track of each group. Padding is one more letter, after the alphabet.
__global__ void lay_out_stream(Stream stream, std::uint32_t padding) {
  const auto subject =
      static_cast<int>(((std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x) / warp_size);
  const int group = subject / stream.tracks;
  if (group >= stream.groups()) {
    return;
  }
  const Database& database = stream.database;
  const std::size_t start = database.offsets[min(subject, database.count)];
  const std::size_t end = database.offsets[min(subject + 1, database.count)];
  const std::size_t first = stream.first_step(group);
  const std::size_t steps = stream.first_step(group + 1) - first;
  for (std::size_t i = threadIdx.x % warp_size; i < steps; i += warp_size) {
    std::uint32_t word = i + 1 == steps ? ends_group : 0;
    for (int column = 0; column < columns_a_step; ++column) {
      const std::size_t at = start + (i * columns_a_step) + column;
      word |= (at < end ? database.residues[at] : padding) << (8 * column);
    }
    stream.words[((first + i) * stream.tracks) + (subject % stream.tracks)] = word;
  }
}

// ---- A tile of the queries against the stream --------------------------------------------------

constexpr int most_rows = 44;    // Of a lane, whose H and E then take 88 registers.
constexpr int block_size = 384;  // Leaves each thread 168.
constexpr int schedulers = 4;    // Of a multiprocessor. Its warps are dealt out among them in turn.

// What the halves of a register stand for.
enum class Halves : std::uint8_t { two_queries, two_subjects };

// With two queries, one look-up serves both halves. With two subjects, each needs its own.
__host__ __device__ constexpr int rows_a_load(Halves halves) {
  return halves == Halves::two_queries ? 4 : 8;
}

// The rows of a query that one half of a lane works on.
struct Piece {
  const std::uint8_t* residues;
  int* scores;  // The query's, or null if this half is idle.
  int rows;
  bool continues;  // From the lane above, or for lane 0 from the tile before.
};

struct Tile {
  Piece pieces[warp_size][2];
  int next_run;
};

// What a lane's last row hands down, for one column. Throughout, h is H minus the cost of a gap's
// first residue, which both neighbours need. The profile adds that cost back on the diagonal.
struct Handoff {
  Scores h;
  Scores f;
};

struct alignas(16) Handoffs {
  Handoff columns[columns_a_step];
};

struct Launch {
  Stream stream;
  Scoring scoring;
  Tile* tiles;
  int lanes;       // Of a pipeline: 32, or 16 if a warp has two.
  Handoffs* edge;  // For each step: the last row of the tile before, and then that of this one.
  bool reads_edge;
  bool writes_edge;
  int runs;          // Of each tile.
  int quiet_blocks;  // These have one warp for each scheduler, and start on the longest subjects.
};

// The profile is [letter][load][lane], in 128-bit words. Whatever letters the lanes look up, each
// stays in its own banks. Padding, in a row or a column, can add nothing to a score.
__device__ void build_profile(const Tile& tile, const Scoring& scoring, int loads, Halves halves,
                              uint4* profile) {
  constexpr int entries_a_load = 8;
  const auto [matrix, letters, gap_open, gap_extend] = scoring;
  const int entries_a_row = entries_a_load / rows_a_load(halves);
  const int entries_a_letter = loads * warp_size * entries_a_load;
  auto* entries = reinterpret_cast<std::uint16_t*>(profile);
  for (int i = static_cast<int>(threadIdx.x); i < entries_a_letter; i += block_size) {
    const Piece& piece = tile.pieces[i / entries_a_load % warp_size][i % entries_a_row];
    const int load = i / (entries_a_load * warp_size);
    const int row = ((load * entries_a_load) + (i % entries_a_load)) / entries_a_row;
    const int residue = row < piece.rows ? piece.residues[row] : -1;
    for (int letter = 0; letter <= letters; ++letter) {
      const bool is_real = residue >= 0 && letter < letters;
      entries[(letter * entries_a_letter) + i] =
          is_real ? pattern(matrix[(residue * letters) + letter] + gap_open + gap_extend) : 0;
    }
  }
  __syncthreads();
}

// The gap costs, as negative scores.
struct Gaps {
  Scores open;
  Scores extend;
};

struct Column {
  const uint4* low;  // This lane's part of the profile, for the letter of each half.
  const uint4* high;
  Gaps gaps;  // For h and E. F is always extended at the usual cost.
};

// A lane's rows. Every index is a constant once the loops are unrolled, so these are registers.
template <int Rows, Halves Kind>
struct Strip {
  static constexpr int loads = divide_up(Rows, rows_a_load(Kind));

  Scores h[Rows];
  Scores e[Rows];  // For the next column.
  Scores corner;   // The h above the strip, one column back.
  Scores best;

  __device__ void clear(Scores open) {
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      h[row] = open;
      e[row] = 0;
    }
    corner = open;
    best = 0;
  }

  // The diagonal plus the substitution score, from the profile of each half's letter.
  static __device__ Scores align(Scores diagonal, uint4 low, uint4 high, int i) {
    const Scores words[2][4] = {{low.x, low.y, low.z, low.w}, {high.x, high.y, high.z, high.w}};
    if constexpr (Kind == Halves::two_queries) {
      return add(diagonal, words[0][i]);
    } else {
      return add(diagonal,
                 __byte_perm(words[0][i / 2], words[1][i / 2], i % 2 == 0 ? 0x5410 : 0x7632));
    }
  }

  // Goes down a step's columns together, so that one's instructions fill the waits of another.
  // `handoffs` are those of the row above, and afterwards those of the last row.
  __device__ void advance(const Column* columns, Handoff* handoffs, Scores extend) {
    Scores up_left = corner;
    corner = handoffs[columns_a_step - 1].h;
    uint4 low[columns_a_step]{};
    uint4 high[columns_a_step]{};
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      Scores diagonal = up_left;
      up_left = h[row];
      Scores aligned[columns_a_step];
#pragma unroll
      for (int c = 0; c < columns_a_step; ++c) {
        if (row % rows_a_load(Kind) == 0) {
          const int at = row / rows_a_load(Kind) * warp_size;
          low[c] = columns[c].low[at];
          high[c] = columns[c].high[at];
        }
        Handoff& above = handoffs[c];
        aligned[c] = align(diagonal, low[c], high[c], row % rows_a_load(Kind));
        diagonal = above.h;
        above.f = gap_score(above.f, extend, above.h);
        above.h = h[row] =
            add(max_of(aligned[c], with_floor(e[row]), above.f), columns[c].gaps.open);
        e[row] = gap_score(e[row], columns[c].gaps.extend, h[row]);
      }
      // A best alignment ends in an aligned pair.
      best = max_of(best, aligned[3], max_of(aligned[0], aligned[1], aligned[2]));
    }
  }
};

__device__ void record(const Piece& piece, int subject, int subjects, unsigned best) {
  if (piece.scores != nullptr && subject < subjects) {
    atomicMax(piece.scores + subject, static_cast<int>(best));
  }
}

// The top of a lane's rows, in the halves that continue a query. The others start from zero.
__device__ Handoff from_lane_above(Handoff mine, Scores continues, Scores open) {
  const int above = static_cast<int>(threadIdx.x) - 1;  // A shuffle takes it modulo 32.
  return {(__shfl_sync(all_lanes, mine.h, above) & continues) | (open & ~continues),
          __shfl_sync(all_lanes, mine.f, above) & continues};
}

// This lane's part of the profile, for a column's letter. A dot product of the word's bytes picks
// the letter and scales it in one instruction, which is not for the pipe that takes the maxima.
template <int Loads>
__device__ const uint4* look_up(const uint4* profile, std::uint32_t word, int column) {
  const unsigned factors = (sizeof(uint4) * warp_size * Loads) << (16 * (column % 2));
  const unsigned mine = threadIdx.x % warp_size * sizeof(uint4);
  const unsigned offset =
      column < 2 ? __dp2a_lo(factors, word, mine) : __dp2a_hi(factors, word & ~ends_group, mine);
  return reinterpret_cast<const uint4*>(reinterpret_cast<const std::byte*>(profile) + offset);
}

// One warp takes the groups from `group` up to `end_group`. Each lane is a step behind the one
// above.
template <int Rows, Halves Kind>
__device__ void score_run(const Launch& launch, const Tile& tile, const uint4* profile, Gaps gaps,
                          int group, int end_group) {
  constexpr int high_track = Kind == Halves::two_subjects ? 1 : 0;  // Counted from the low half's.
  const int tracks = Kind == Halves::two_subjects ? launch.stream.tracks : 1;
  const int lane = static_cast<int>(threadIdx.x) % warp_size;
  const int lag = lane & (launch.lanes - 1);
  const int track = lane < launch.lanes ? 0 : 2;
  const Piece* pieces = tile.pieces[lane];
  const Scores continues =
      (pieces[0].continues ? 0xFFFF : 0) | (pieces[1].continues ? 0xFFFF0000 : 0);

  const std::size_t first = launch.stream.first_step(group);
  const auto steps = static_cast<unsigned>(launch.stream.first_step(end_group) - first);
  const unsigned edges_to_read = lane == warp_size - 1 && launch.reads_edge ? steps : 0;
  const unsigned edges_to_write = lane == warp_size - 1 && launch.writes_edge ? steps : 0;

  Strip<Rows, Kind> strip;
  strip.clear(gaps.open);

  // Lane 31 stores its last row in the edge. In its place it loads what lane 0 needs next, which
  // the shuffle then carries round. `edge` is at lane 0's step.
  Handoffs* edge = launch.edge + first;
  const Handoff zero{gaps.open, 0};
  Handoffs handoffs = edges_to_read > 0 ? *edge : Handoffs{{zero, zero, zero, zero}};

  // A lane's step i starts below zero. It is unsigned, so that one comparison tests both ends.
  // Letters are loaded a step early.
  const std::uint32_t padding = launch.scoring.alphabet_size * 0x01010101U;
  const std::uint32_t* words = launch.stream.words + ((first - lag) * tracks) + track;
  const auto letters_of = [&](unsigned i) {
    return i < steps ? uint2{words[0], words[high_track]} : uint2{padding, padding};
  };
  unsigned i = -lag;
  uint2 next_letters = letters_of(i);
  int subject = (group * tracks) + track;
#pragma unroll 1
  for (unsigned left = steps + launch.lanes - 1; left > 0; --left, ++i, ++edge) {
    const uint2 letters = next_letters;
    words += tracks;
    next_letters = letters_of(i + 1);

    // At a group's end, a column in which no gap can open or go on, and then one of plain padding,
    // leave the strip as clear() would, at no cost for each row.
    const bool is_end = (letters.x & ends_group) != 0;
    Column columns[columns_a_step];
#pragma unroll
    for (int c = 0; c < columns_a_step; ++c) {
      constexpr int loads = Strip<Rows, Kind>::loads;
      columns[c] = {look_up<loads>(profile, letters.x, c), look_up<loads>(profile, letters.y, c),
                    c == 2 && is_end ? Gaps{prohibitive, prohibitive} : gaps};
      handoffs.columns[c] = from_lane_above(handoffs.columns[c], continues, gaps.open);
    }
    strip.advance(columns, handoffs.columns, gaps.extend);
    if (i < edges_to_write) {
      edge[1 - warp_size] = handoffs;
    }
    if (i + warp_size < edges_to_read) {
      handoffs = edge[1];
    }
    if (is_end) {
      const int subjects = launch.stream.database.count;
      record(pieces[0], subject, subjects, strip.best & 0xFFFFU);
      record(pieces[1], subject + high_track, subjects, strip.best >> 16U);
      strip.best = 0;
      subject += tracks;
    }
  }
}

// The grid's x is the tile, whose blocks share out the runs. Reading registers limits this kernel,
// so the commonest cost of extending a gap is compiled in, where it needs none.
template <int Rows, Halves Kind, bool ExtendsByOne>
__global__ void __launch_bounds__(block_size, 1) score_tiles(Launch launch) {
  extern __shared__ uint4 profile[];
  Tile& tile = launch.tiles[blockIdx.x];
  build_profile(tile, launch.scoring, Strip<Rows, Kind>::loads, Kind, profile);
  const int extend = ExtendsByOne ? 1 : launch.scoring.gap_extend;
  const Gaps gaps{twice(-launch.scoring.gap_open - extend), twice(-extend)};

  // After a shuffle, the compiler knows that a value is the same in all lanes.
  const int warp = __shfl_sync(all_lanes, static_cast<int>(threadIdx.x) / warp_size, 0);
  const auto block = static_cast<int>(blockIdx.y);
  const bool is_quiet = block < launch.quiet_blocks;
  if (is_quiet && warp >= schedulers) {
    return;
  }
  const int singles = launch.quiet_blocks * schedulers;  // The first runs, of one group each.
  const auto take_run = [&] {
    const int ticket = threadIdx.x % warp_size == 0 ? atomicAdd(&tile.next_run, 1) : 0;
    return singles + __shfl_sync(all_lanes, ticket, 0);
  };
  const auto first_group = [&](int run) {
    return run < singles ? run
                         : max(singles, launch.stream.first_group(run - singles, launch.runs));
  };
  for (int run = is_quiet ? (block * schedulers) + warp : take_run(); run < singles + launch.runs;
       run = take_run()) {
    const int group = first_group(run);
    const int end_group = first_group(run + 1);
    if (group < end_group) {
      score_run<Rows, Kind>(launch, tile, profile, gaps, group, end_group);
    }
  }
}

// ---- Fitting the queries into tiles ------------------------------------------------------------

struct Gpu {
  int multiprocessors = 0;
  int shared_bytes = 0;  // The most that a block can ask for.
};

struct Shape {
  void (*kernel)(Launch);
  int rows;
  Halves halves;
  int lanes;

  [[nodiscard]] int stacks() const { return halves == Halves::two_queries ? 2 : 1; }
  [[nodiscard]] int tracks() const { return 2 / stacks() * (warp_size / lanes); }
  [[nodiscard]] int profile_bytes(const Scoring& scoring) const {
    return (scoring.alphabet_size + 1) * divide_up(rows, rows_a_load(halves)) * warp_size *
           static_cast<int>(sizeof(uint4));
  }
};

// Each is a kernel to compile, so only the commonest gap cost gets fine steps of height.
template <int Rows, bool ExtendsByOne>
void add_shapes(std::vector<Shape>& shapes) {
  using enum Halves;
  if constexpr (Rows % 4 == 0) {
    shapes.push_back({score_tiles<Rows, two_queries, ExtendsByOne>, Rows, two_queries, warp_size});
  }
  if constexpr (Rows <= 32) {
    for (const int lanes : {warp_size, warp_size / 2}) {
      shapes.push_back({score_tiles<Rows, two_subjects, ExtendsByOne>, Rows, two_subjects, lanes});
    }
  }
  if constexpr (constexpr int lower = Rows - (ExtendsByOne ? 2 : 8); lower > 0) {
    add_shapes<lower, ExtendsByOne>(shapes);
  }
}

// Queries are stacked on each other, lane after lane and tile after tile. With two queries in a
// register there is a stack for each half.
struct Plan {
  struct Place {
    int query;
    int stack;
    std::size_t first_lane;
  };

  Shape shape;
  std::vector<Place> places;
  std::size_t tiles = 0;
  std::size_t chained_tiles = 0;  // The first ones, whose edges queries cross.
};

Plan stack_queries(std::span<const Query> queries, std::span<const int> longest_first,
                   Shape shape) {
  const auto lanes = static_cast<std::size_t>(shape.lanes);
  Plan plan{.shape = shape, .places = {}};
  std::vector<std::size_t> heights(shape.stacks());
  for (const int query : longest_first) {
    const auto lowest = std::ranges::min_element(heights);
    const std::size_t needed = divide_up(queries[query].length, shape.rows);
    const std::size_t room = lanes - (*lowest % lanes);
    const bool crosses = needed > room && needed > lanes / 4;  // A short one starts the next tile.
    *lowest += needed > room && !crosses ? room : 0;
    plan.places.push_back({query, static_cast<int>(lowest - heights.begin()), *lowest});
    *lowest += needed;
    plan.tiles = std::max(plan.tiles, divide_up(*lowest, lanes));
    plan.chained_tiles = std::max(plan.chained_tiles, crosses ? divide_up(*lowest, lanes) : 0);
  }
  return plan;
}

// In clock cycles, as measured on an H200. A launch lasts as long as a scheduler's share of the
// columns, or as the longest subject takes a quiet block. Filling and draining come on top.
double estimate_time(const Plan& plan, const Database& database, const Gpu& gpu) {
  const Shape& shape = plan.shape;
  const double column = (shape.rows * (shape.halves == Halves::two_queries ? 8.3 : 10.6)) + 22;
  const double share = static_cast<double>(database.residue_count) /
                       (shape.tracks() * gpu.multiprocessors * schedulers);
  const auto launch = [&](std::size_t tiles) {
    const double columns = std::max(share * static_cast<double>(tiles), 1.5 * database.longest);
    return tiles == 0 ? 0 : column * (columns + 3000);
  };
  return (static_cast<double>(plan.chained_tiles) * launch(1)) +
         launch(plan.tiles - plan.chained_tiles);
}

Plan best_plan(std::span<const Query> queries, const Search& search, const Gpu& gpu) {
  std::vector<int> order(queries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater{}, [&](int query) { return queries[query].length; });

  std::vector<Shape> shapes;
  (search.scoring.gap_extend == 1 ? add_shapes<most_rows, true>
                                  : add_shapes<most_rows, false>)(shapes);
  std::vector<Plan> plans;
  for (const Shape& shape : shapes) {
    Plan plan = stack_queries(queries, order, shape);
    const bool may_chain = shape.lanes == warp_size;
    if (shape.profile_bytes(search.scoring) <= gpu.shared_bytes &&
        (may_chain || plan.chained_tiles == 0)) {
      plans.push_back(std::move(plan));
    }
  }
  return *std::ranges::min_element(
      plans, {}, [&](const Plan& plan) { return estimate_time(plan, search.database, gpu); });
}

std::vector<Tile> make_tiles(const Plan& plan, std::span<const Query> queries, int subjects,
                             int* scores) {
  const Shape& shape = plan.shape;
  std::vector<Tile> tiles(plan.tiles);
  for (auto [q, stack, lane] : plan.places) {
    const Query& query = queries[q];
    for (int row = 0; row < query.length; row += shape.rows, ++lane) {
      const Piece piece{query.residues + row, scores + (static_cast<std::size_t>(q) * subjects),
                        std::min(shape.rows, query.length - row), row > 0};
      // Every track has the same piece.
      for (std::size_t copy = lane % shape.lanes; copy < warp_size; copy += shape.lanes) {
        for (int half = stack; half < 2; half += shape.stacks()) {
          tiles[lane / shape.lanes].pieces[copy][half] = piece;
        }
      }
    }
  }
  return tiles;
}

// ---- Large scores, in 32 bits ------------------------------------------------------------------
//
// Few subjects get here, and they are long. So a whole block takes each, as one long pipeline.

constexpr int wide_rows = 12;
constexpr int wide_block_size = 512;
constexpr int most_letters = 28;

struct Overflows {
  int* count;
  int* subjects;
};

// In device memory.
struct Batch {
  const Query* queries;
  int count;
  int* scores;
};

__global__ void list_overflows(Batch batch, int subjects, Overflows overflows) {
  const auto subject = static_cast<int>((blockIdx.x * blockDim.x) + threadIdx.x);
  int highest = 0;
  for (std::size_t q = 0; subject < subjects && q < static_cast<std::size_t>(batch.count); ++q) {
    highest = max(highest, batch.scores[(q * subjects) + subject]);
  }
  if (highest >= exact_limit) {
    overflows.subjects[atomicAdd(overflows.count, 1)] = subject;
  }
}

// A thread's rows, of which the first `rows` are in the query.
struct WideStrip {
  int rows;
  int matrix_row[wide_rows] = {};
  int h[wide_rows] = {};
  int e[wide_rows] = {};
  int corner = 0;
  int best = 0;

  __device__ WideStrip(Query query, int first_row, const Scoring& scoring)
      : rows{query.length - first_row} {
#pragma unroll
    for (int row = 0; row < wide_rows; ++row) {
      if (row < rows) {
        matrix_row[row] = query.residues[first_row + row] * scoring.alphabet_size;
      }
    }
  }

  // Takes H and F from above the strip, and returns those of its last row.
  __device__ int2 advance(int letter, int2 above, const Scoring& scoring) {
    const int open = scoring.gap_open + scoring.gap_extend;
    int diagonal = corner;
    corner = above.x;
#pragma unroll
    for (int row = 0; row < wide_rows; ++row) {
      const int aligned = row < rows ? diagonal + scoring.matrix[matrix_row[row] + letter] : 0;
      diagonal = h[row];
      e[row] = __viaddmax_s32(e[row], -scoring.gap_extend, h[row] - open);
      above.y = __viaddmax_s32(above.y, -scoring.gap_extend, above.x - open);
      above.x = h[row] = __vimax3_s32_relu(aligned, e[row], above.y);
      best = max(best, aligned);
    }
    return above;
  }
};

// Returns the best of this thread's rows. `edge` has H and F for each of the subject's columns.
__device__ int score_wide_tile(Query query, int first_row, Query subject, const Scoring& scoring,
                               int2* edge) {
  __shared__ int2 handoffs[2][wide_block_size];  // Written in one step and read in the next.
  const int t = static_cast<int>(threadIdx.x);
  const int threads = min(wide_block_size, divide_up(query.length - first_row, wide_rows));
  WideStrip strip{query, first_row + (t * wide_rows), scoring};

  // Everyone waits for the slowest load at the barrier, so these are made a step early.
  int next_letter = subject.residues[0];
  const bool reads_edge = t == 0 && first_row > 0;
  int2 next_top = reads_edge ? edge[0] : int2{0, 0};
  for (int time = 0; time < subject.length + threads - 1; ++time) {
    if (const int j = time - t; t < threads && j >= 0 && j < subject.length) {
      const int2 above = t == 0 ? next_top : handoffs[(time + 1) % 2][t - 1];
      const int letter = next_letter;
      if (j + 1 < subject.length) {
        next_letter = subject.residues[j + 1];
        next_top = reads_edge ? edge[j + 1] : next_top;
      }
      const int2 below = strip.advance(letter, above, scoring);
      handoffs[time % 2][t] = below;
      if (t == wide_block_size - 1) {
        edge[j] = below;
      }
    }
    __syncthreads();
  }
  return strip.best;
}

// A block takes a subject, with all the queries for which it overflowed.
__global__ void __launch_bounds__(wide_block_size)
    score_overflows(Batch batch, Search search, Overflows overflows, int2* edges) {
  __shared__ int matrix[most_letters * most_letters];
  Scoring scoring = search.scoring;
  for (int i = static_cast<int>(threadIdx.x); i < scoring.alphabet_size * scoring.alphabet_size;
       i += wide_block_size) {
    matrix[i] = scoring.matrix[i];
  }
  scoring.matrix = matrix;
  __syncthreads();  // The whole matrix is there.

  const Database& database = search.database;
  for (unsigned i = blockIdx.x; i < static_cast<unsigned>(*overflows.count); i += gridDim.x) {
    const int s = overflows.subjects[i];
    const std::size_t start = database.offsets[s];
    const Query subject{database.residues + start,
                        static_cast<int>(database.offsets[s + 1] - start)};
    int* score = batch.scores + s;
    for (int q = 0; q < batch.count; ++q, score += database.count) {
      if (__syncthreads_or(threadIdx.x == 0 && *score >= exact_limit ? 1 : 0) != 0) {
        if (threadIdx.x == 0) {
          *score = 0;
        }
        __syncthreads();  // The score is cleared.
        const Query query = batch.queries[q];
        for (int row = 0; row < query.length; row += wide_block_size * wide_rows) {
          atomicMax(score, score_wide_tile(query, row, subject, scoring, edges + start));
        }
      }
    }
  }
}

// ---- The search --------------------------------------------------------------------------------

// These two limits keep the lists within the scratch's spare megabyte.
constexpr std::size_t most_queries = 4096;
constexpr std::size_t most_tiles = 256;

struct Scratch {
  Tile* tiles;
  Query* queries;
  Overflows overflows;
  Stream stream;
  void* edges;  // For the packed tiles, and after them for the wide ones.
};

Scratch divide_scratch(const Search& search, int tracks) {
  auto* next = static_cast<std::byte*>(search.scratch);
  const auto take = [&]<typename T>(T*& array, std::size_t count) {
    constexpr std::size_t alignment = 256;
    array = reinterpret_cast<T*>(next);
    next += divide_up(count * sizeof(T), alignment) * alignment;
  };
  Scratch scratch{};
  scratch.stream = {search.database, tracks, nullptr};
  take(scratch.tiles, most_tiles);
  take(scratch.queries, most_queries);
  take(scratch.overflows.count, 1);
  take(scratch.overflows.subjects, search.database.count);
  take(scratch.stream.words, scratch.stream.most_steps() * tracks);
  scratch.edges = next;
  return scratch;
}

Gpu describe_gpu() {
  int device = 0;
  Gpu gpu;
  cuda_check(cudaGetDevice(&device));
  cuda_check(cudaDeviceGetAttribute(&gpu.multiprocessors, cudaDevAttrMultiProcessorCount, device));
  cuda_check(
      cudaDeviceGetAttribute(&gpu.shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
  return gpu;
}

template <typename T>
void upload(T* destination, std::span<const T> values) {
  cuda_check(
      cudaMemcpyAsync(destination, values.data(), values.size_bytes(), cudaMemcpyHostToDevice));
}

void launch_tiles(std::span<const Tile> tiles, const Shape& shape, Launch launch, const Gpu& gpu) {
  constexpr int warps_a_block = block_size / warp_size;
  const Stream& stream = launch.stream;
  const int blocks = std::min(gpu.multiprocessors, divide_up(stream.groups(), warps_a_block));
  const int warps = blocks * warps_a_block;
  const std::size_t steps_a_warp = tiles.size() * stream.most_steps() / warps;
  const auto runs_a_warp = static_cast<int>(std::clamp<std::size_t>(steps_a_warp / 4000, 4, 16));
  const int runs =
      std::max(warps * runs_a_warp / static_cast<int>(tiles.size()), 4 * warps_a_block);
  launch.runs = std::min(stream.groups(), runs);
  // A warp that shares its scheduler would finish so long a subject after all the others.
  const bool has_giant = std::cmp_greater(stream.database.longest / columns_a_step, steps_a_warp);
  launch.quiet_blocks = has_giant ? std::min(2, blocks / 8) : 0;

  const int shared_bytes = shape.profile_bytes(launch.scoring);
  cuda_check(cudaFuncSetAttribute(shape.kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  shared_bytes));
  upload(launch.tiles, tiles);
  shape.kernel<<<dim3(tiles.size(), blocks), block_size, shared_bytes>>>(launch);
  cuda_check(cudaGetLastError());
}

void score_packed(const Plan& plan, std::span<const Tile> tiles, const Scoring& scoring,
                  const Scratch& scratch, const Gpu& gpu) {
  const Stream& stream = scratch.stream;
  lay_out_stream<<<divide_up(stream.groups() * stream.tracks, block_size / warp_size),
                   block_size>>>(stream, scoring.alphabet_size);
  cuda_check(cudaGetLastError());

  // A chained tile waits for the one before it. The others run side by side, but not so many that
  // a GPU with a display would end the launch.
  const std::size_t together =
      std::clamp<std::size_t>((1U << 27U) / (stream.most_steps() * stream.tracks), 1, most_tiles);
  for (std::size_t first = 0, count = 0; first < tiles.size(); first += count) {
    const bool is_chained = first < plan.chained_tiles;
    count = is_chained ? 1 : std::min(together, tiles.size() - first);
    launch_tiles(tiles.subspan(first, count), plan.shape,
                 {.stream = stream,
                  .scoring = scoring,
                  .tiles = scratch.tiles,
                  .lanes = plan.shape.lanes,
                  .edge = static_cast<Handoffs*>(scratch.edges),
                  .reads_edge = is_chained && first > 0,
                  .writes_edge = first + 1 < plan.chained_tiles,
                  .runs = 0,
                  .quiet_blocks = 0},
                 gpu);
  }
}

void score_wide(std::span<const Query> queries, const Search& search, const Scratch& scratch,
                const Gpu& gpu, int* scores) {
  const int count = search.database.count;
  const Batch batch{scratch.queries, static_cast<int>(queries.size()), scores};
  upload(scratch.queries, queries);
  cuda_check(cudaMemsetAsync(scratch.overflows.count, 0, sizeof(int)));
  list_overflows<<<divide_up(count, block_size), block_size>>>(batch, count, scratch.overflows);
  score_overflows<<<std::min(count, gpu.multiprocessors), wide_block_size>>>(
      batch, search, scratch.overflows, static_cast<int2*>(scratch.edges));
  cuda_check(cudaGetLastError());
}

}  // namespace

void database_search(std::span<const Query> queries, const Search& search, int* scores) {
  const int subjects = search.database.count;
  if (queries.empty() || subjects == 0) {
    return;
  }
  const Gpu gpu = describe_gpu();
  cuda_check(cudaMemsetAsync(scores, 0, queries.size() * subjects * sizeof(int)));
  while (!queries.empty()) {
    const std::span batch = queries.first(std::min(queries.size(), most_queries));
    const Plan plan = best_plan(batch, search, gpu);
    const Scratch scratch = divide_scratch(search, plan.shape.tracks());
    score_packed(plan, make_tiles(plan, batch, subjects, scores), search.scoring, scratch, gpu);
    score_wide(batch, search, scratch, gpu, scores);
    queries = queries.subspan(batch.size());
    scores += batch.size() * subjects;
  }
}
