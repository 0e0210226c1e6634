#include "interleaved_database.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "alignment/explain.hpp"
#include "alignment/generate.hpp"
#include "alignment/search_judge.hpp"
#include "harness/harness.hpp"

using namespace alignment;
using namespace harness;

namespace {

constexpr std::size_t lanes = group_size;

// Where the contract puts the subjects that have these offsets.
struct Groups {
  explicit Groups(const Offsets& offsets) {
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
      const std::size_t length = offsets[s + 1] - offsets[s];
      lengths.push_back(static_cast<int>(length));
      if (s % lanes == 0) {
        starts.push_back(slot_count);
        slot_count += lanes * length;
      }
    }
  }

  // The slot of each residue, in the order of the database.
  [[nodiscard]] std::vector<std::size_t> slots() const {
    std::vector<std::size_t> all;
    for (std::size_t s = 0; s < lengths.size(); ++s) {
      for (std::size_t j = 0; j < static_cast<std::size_t>(lengths[s]); ++j) {
        all.push_back(starts[s / lanes] + (j * lanes) + (s % lanes));
      }
    }
    return all;
  }

  // How many of subject s's slots, with the padding at their foot, satisfy `holds`.
  [[nodiscard]] int count_in_column(std::size_t s, const auto& holds) const {
    int count = 0;
    for (std::size_t j = 0; j < static_cast<std::size_t>(lengths[s / lanes * lanes]); ++j) {
      count += holds(starts[s / lanes] + (j * lanes) + (s % lanes)) ? 1 : 0;
    }
    return count;
  }

  std::vector<int> lengths;
  std::vector<std::size_t> starts;
  std::size_t slot_count = 0;
};

void check_interleave(std::size_t count, std::size_t shortest, std::size_t longest) {
  std::vector<std::size_t> lengths = random_values(count, shortest, longest);
  std::ranges::sort(lengths, std::greater{});
  Packed packed;
  for (const std::size_t length : lengths) {
    packed.add(random_values<std::uint8_t>(length, 1, 27));  // So that none looks like padding.
  }
  const Groups groups{packed.offsets};
  const Input residues{"database.residues", packed.residues};
  const Input offsets{"database.offsets", packed.offsets};
  const Input starts{"group_starts", groups.starts};
  std::vector<std::uint8_t> expected(groups.slot_count);
  const InOut slots{"slots", expected};
  call(text(counted(count, "subject"), " of up to ", counted(packed.longest, "residue")), [&] {
    remote<interleave>({residues.data(), offsets.data(), static_cast<int>(count),
                        packed.residues.size(), static_cast<int>(packed.longest)},
                       starts.data(), slots.data());
  });

  const std::vector<std::size_t> places = groups.slots();
  for (std::size_t r = 0; r < places.size(); ++r) {
    expected[places[r]] = packed.residues[r];
  }
  slots.expect(expected,
               {{"rows-and-columns-swapped",
                 "Each subject's residues are still side by side, and should be 32 slots apart.",
                 [&] { return packed.residues; }}});
}

// A database as the answer's own interleave lays it out.
struct Interleaved {
  Interleaved(const Database& database, const Offsets& offsets) : groups{offsets} {
    call(counted(groups.lengths.size(), "subject"),
         [&] { remote<interleave>(database, starts.data(), slots.data()); });
  }

  Groups groups;
  Input<std::size_t> starts{"group_starts", groups.starts};
  Input<int> lengths{"lengths", groups.lengths};
  InOut<std::uint8_t> slots{"slots", std::vector<std::uint8_t>(groups.slot_count)};
  Cell* cells = nullptr;  // Of the latest search.
};

// The profile goes in front of the cells, in whole units of cudaMalloc's alignment.
std::size_t room_for_profile(int query_length) {
  constexpr std::size_t unit = 256;
  constexpr std::size_t most_letters = 28;
  const std::size_t bytes = (static_cast<std::size_t>(query_length) + 3) * most_letters;
  return (bytes + unit - 1) / unit * unit;
}

// With a matrix whose entries are all positive, so is every H that is left in the cells. An answer
// may clear the padding or run on through it, so neither sign alone is held against it.
void require_own_columns(const Interleaved& database) {
  constexpr int beyond_any_score = 1'000'000;
  const std::vector<Cell> cells = download(database.cells, database.groups.slot_count);
  const auto is_used = [](const Cell& cell) { return cell.h > 0 && cell.h < beyond_any_score; };
  const std::vector<std::size_t> owned = database.groups.slots();
  const auto used = std::ranges::count_if(cells, is_used);
  const auto used_and_owned =
      std::ranges::count_if(owned, [&](std::size_t slot) { return is_used(cells[slot]); });
  int idle = 0;  // A subject may use any part of its column, so padding makes up for its own slots.
  for (std::size_t s = 0; s < database.groups.lengths.size(); ++s) {
    const int in_column =
        database.groups.count_in_column(s, [&](std::size_t slot) { return is_used(cells[slot]); });
    idle += std::max(database.groups.lengths[s] - in_column, 0);
  }
  require(
      used == used_and_owned || idle == 0, "scratch-not-interleaved",
      "The scores are right, but the cells are not interleaved like the residues.",
      {text("Cells of the padding that were used: ", used - used_and_owned, '.'),
       text("Cells of the subjects' own slots that were not: ", idle, " of ", owned.size(), '.')});
}

SearchJudge judge(bool looks_at_cells = false) {
  const auto latest = std::make_shared<std::optional<Interleaved>>();
  return SearchJudge{{
      .answer =
          [latest](Query query, const Search& search, int* scores) {
            Interleaved& database = latest->value();
            auto* profile = static_cast<char4*>(search.scratch);
            database.cells =
                reinterpret_cast<Cell*>(profile + (room_for_profile(query.length) / sizeof(char4)));
            remote<interleaved_database>(
                query,
                {database.slots.data(), database.starts.data(), database.lengths.data(),
                 search.database.count, search.scoring, database.cells, profile},
                scores);
          },
      .limits = {.largest_entry = 127},
      .scratch_size =
          [](const Database& /*database*/, const Offsets& offsets, int query_length) {
            return room_for_profile(query_length) + (Groups{offsets}.slot_count * sizeof(Cell));
          },
      .before_call = [latest](const Database& database,
                              const Offsets& offsets) { latest->emplace(database, offsets); },
      .after_call =
          [latest, looks_at_cells](const Problem& /*problem*/, const Trace& /*trace*/) {
            if (looks_at_cells) {
              require_own_columns(latest->value());
            }
          },
  }};
}

}  // namespace

TEST_CASE("interleaving") {
  check_interleave(lanes, 5, 5);
  for (const std::size_t count : {0U, 1U, 33U, 64U, 301U}) {
    check_interleave(count, 0, 40);
  }
}

TEST_CASE("tiny pairs") { judge().tiny_pairs(); }
TEST_CASE("empty and one-residue sequences") { judge().empty_sequences(); }
TEST_CASE("lengths around short strips") { judge().short_tile_edges(); }
TEST_CASE("gaps across strips") { judge().short_gaps(); }
TEST_CASE("mixed lengths") { judge().mixed_lengths(); }
TEST_CASE("lengths around every edge" * large) { judge().tile_edges(); }
TEST_CASE("long gaps" * large) { judge().long_gaps(); }
TEST_CASE("other gap costs" * large) { judge().other_gap_costs(); }
TEST_CASE("other matrices" * large) { judge().other_matrices(); }
TEST_CASE("high scores" * large) { judge().high_scores(); }
TEST_CASE("real proteins" * large) { judge().real_proteins(); }
TEST_CASE("long sequences" * large) { judge().long_sequences(); }
TEST_CASE("many subjects" * large) { judge().many_subjects(); }

TEST_CASE("a column of cells for each subject" * large) {
  constexpr std::size_t letters = 4;
  Problem problem{{random_matrix(letters, 5, 9), {1, 1}}, {random_sequence(100, letters)}, {}};
  for (std::size_t length = 1; length <= 40; ++length) {
    problem.subjects.push_back(random_sequence(length, letters));
  }
  judge(true).judge(problem);
}

TEST_CASE("speed" * timed) { judge().speed(); }
