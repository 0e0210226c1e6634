#include "query_profile.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

#include "alignment/generate.hpp"
#include "alignment/row_by_row.hpp"
#include "alignment/search_judge.hpp"
#include "harness/harness.hpp"

using namespace alignment;
using namespace harness;

namespace {

constexpr std::size_t rows = strip_rows;

// The profile is compared as bytes, and those past the end of the query may hold anything.
void check_profile(std::size_t length, const Matrix& matrix) {
  const std::size_t letters = matrix.alphabet.size();
  const auto strips = static_cast<std::size_t>(strips_for(static_cast<int>(length)));
  const Input query{"query.residues", random_sequence(length, letters)};
  const Input entries{"scoring.matrix", matrix.scores};
  const Output<std::int8_t> profile{"profile_bytes", strips * letters * rows};
  call(text("a query of ", counted(length, "residue"), ", alphabet_size = ", letters), [&] {
    remote<build_profile>({query.data(), static_cast<int>(length)},
                          {entries.data(), static_cast<int>(letters), 0, 0},
                          reinterpret_cast<char4*>(profile.data()));
  });

  const auto bytes = [&](bool transposed) {
    std::vector<std::int8_t> all = profile.read();
    for (std::size_t i = 0; i < length; ++i) {
      const std::size_t residue = query.values()[i];
      for (std::size_t letter = 0; letter < letters; ++letter) {
        all[((((i / rows) * letters) + letter) * rows) + (i % rows)] = static_cast<std::int8_t>(
            transposed ? matrix.score(letter, residue) : matrix.score(residue, letter));
      }
    }
    return all;
  };
  profile.expect(bytes(false),
                 {{"matrix-transposed",
                   "The subject's letter picks the matrix's row, and the query's residue should.",
                   [&] { return bytes(true); }}});
}

// The profile goes in front of the answer's scratch, in whole units of cudaMalloc's alignment.
std::size_t room_for_profile(int query_length) {
  constexpr std::size_t unit = 256;
  constexpr std::size_t most_letters = 28;
  const std::size_t bytes =
      static_cast<std::size_t>(strips_for(query_length)) * most_letters * sizeof(char4);
  return (bytes + unit - 1) / unit * unit;
}

void build_and_search(Query query, Search search, int* scores) {
  auto* entries = static_cast<char4*>(search.scratch);
  remote<build_profile>(query, search.scoring, entries);
  search.scoring.matrix = nullptr;
  search.scratch = static_cast<std::byte*>(search.scratch) + room_for_profile(query.length);
  remote<search_with_profile>({entries, query.length}, search, scores);
}

const SearchJudge judge{{
    .answer = build_and_search,
    .limits = {.largest_entry = 127},
    .scratch_size =
        [](const Database& database, const Offsets& /*offsets*/, int query_length) {
          return room_for_profile(query_length) + scratch_bytes(database, query_length);
        },
}};

}  // namespace

TEST_CASE("the profile") {
  // No entry is 0 or a byte of the poison, so none can be right without being written.
  check_profile(8, random_matrix(6, 1, 99));
  for (const std::size_t length : {0U, 1U, 6U, 7U, 301U}) {
    check_profile(length, asymmetric_scheme(28).matrix);
  }
}

// More strips than a grid can have blocks in y or z.
TEST_CASE("the profile of a long query" * large) {
  check_profile(300'001, random_matrix(4, 1, 99));
}

TEST_CASE("tiny pairs") { judge.tiny_pairs(); }
TEST_CASE("empty and one-residue sequences") { judge.empty_sequences(); }
TEST_CASE("lengths around short strips") { judge.short_tile_edges(); }
TEST_CASE("gaps across strips") { judge.short_gaps(); }
TEST_CASE("mixed lengths") { judge.mixed_lengths(); }
TEST_CASE("lengths around every edge" * large) { judge.tile_edges(); }
TEST_CASE("long gaps" * large) { judge.long_gaps(); }
TEST_CASE("other gap costs" * large) { judge.other_gap_costs(); }
TEST_CASE("other matrices" * large) { judge.other_matrices(); }
TEST_CASE("high scores" * large) { judge.high_scores(); }
TEST_CASE("real proteins" * large) { judge.real_proteins(); }
TEST_CASE("long sequences" * large) { judge.long_sequences(); }
TEST_CASE("many subjects" * large) { judge.many_subjects(); }

// With a short query and no giant subject, neither kernel waits for a few last threads.
TEST_CASE("a strip in each pass" * timed) {
  judge.outpace("one row in each pass", search_row_by_row, 1.6,
                {.query_length = 32, .longest_subject = 500});
}

TEST_CASE("speed" * timed) { judge.speed(); }
