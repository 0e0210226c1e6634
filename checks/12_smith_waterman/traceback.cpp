#include "traceback.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "12_smith_waterman/judge_alignments.hpp"
#include "alignment/batch.hpp"
#include "alignment/generate.hpp"
#include "alignment/mistakes.hpp"
#include "alignment/show.hpp"
#include "harness/harness.hpp"

using namespace harness;
using alignment::Batch;
using alignment::blast_defaults;
using alignment::Lines;
using alignment::Scheme;
using alignment::Sequence;
using traceback::Scorer;

namespace {

constexpr auto longest = static_cast<std::size_t>(max_length);
constexpr auto junk = std::bit_cast<int>(poison_in_outputs);

std::vector<ShortPair> pack(const Batch& batch) {
  std::vector<ShortPair> pairs;
  for (const auto& [query, subject] : batch.pairs) {
    ShortPair& pair = pairs.emplace_back();
    pair.query_length = static_cast<int>(query.size());
    pair.subject_length = static_cast<int>(subject.size());
    std::ranges::copy(query, pair.query);
    std::ranges::copy(subject, pair.subject);
  }
  return pairs;
}

// Spare columns may stay unwritten, and a sanitizer would object to reading those from an Output.
std::vector<Alignment> junk_alignments(std::size_t count) {
  Alignment unwritten{junk, junk, junk, {}};
  std::ranges::fill(unwritten.columns, static_cast<Column>(UINT8_MAX));
  std::vector<Alignment> all(count, unwritten);
  return all;
}

void require_work_stayed_on_gpu(const Trace& trace) {
  constexpr std::size_t most_bytes = 1024;
  std::size_t bytes = 0;
  for (const Copy& copy : trace.copies) {
    bytes += copy.from_device && !copy.to_device ? copy.bytes : 0;
  }
  const std::string message = "The tables and the walk through them must stay on the GPU.";
  require(bytes <= most_bytes, "work-on-cpu", message,
          {text("You copied ", bytes, " bytes to the host.")});
  require(std::ranges::none_of(trace.allocations, &Allocation::host_visible), "work-on-cpu",
          message,
          {"You allocated pinned or managed memory, and the contract asks for device memory."});
}

Lines show_pair(const Batch& batch, std::size_t p, const std::string& heading) {
  Lines lines = alignment::show_pair(batch.pairs[p], batch.scheme);
  lines.insert(lines.begin(), heading + ", for this pair:");
  return lines;
}

void judge_scores(const Batch& batch, const Output<int>& scores) {
  const std::vector<int> right = alignment::right_scores(batch);
  try {
    scores.expect(right);
  } catch (Failure& failure) {
    if (failure.finding.id == plain_mismatch) {
      const std::vector<int> found = scores.read();
      const auto p =
          static_cast<std::size_t>(std::ranges::mismatch(found, right).in1 - found.begin());
      failure.finding.evidence =
          show_pair(batch, p, text("scores[", p, "] is ", found[p], ", but should be ", right[p]));
    }
    throw;
  }
}

// A mistake is named only if it accounts for every wrong alignment of the batch.
void judge_alignments(const Batch& batch, const std::vector<Alignment>& found) {
  std::vector<traceback::Mistake> mistakes{traceback::usual_mistakes.begin(),
                                           traceback::usual_mistakes.end()};
  Lines evidence;
  for (std::size_t p = 0; p < found.size(); ++p) {
    if (found[p].length == junk) {
      fail("unwritten-output", "Part of `alignments` was never written.",
           show_pair(batch, p, text("alignments[", p, "].length was never written")));
    }
    const Scorer scorer{batch.pairs[p], batch.scheme};
    if (scorer.accepts(found[p])) {
      continue;
    }
    std::erase_if(mistakes,
                  [&](const auto& mistake) { return !mistake.explains(scorer, found[p]); });
    if (evidence.empty()) {
      evidence = show_pair(batch, p, text("alignments[", p, "] is not a best alignment"));
      std::ranges::move(scorer.show(found[p]), std::back_inserter(evidence));
    }
  }
  if (evidence.empty()) {
    return;
  }
  if (mistakes.empty()) {
    fail(plain_mismatch, "The score is right, but the alignment does not earn it.", evidence);
  }
  fail(mistakes.front().id, mistakes.front().message, evidence);
}

void check_once(const Batch& batch) {
  const auto& [matrix, gaps] = batch.scheme;
  const std::size_t count = batch.pairs.size();
  const Input pairs{"pairs", pack(batch)};
  const Input entries{"scoring.matrix", matrix.scores};
  const Output<int> scores{"scores", count};
  const InOut alignments{"alignments", junk_alignments(count)};
  const Scoring scoring{entries.data(), static_cast<int>(matrix.alphabet.size()), gaps.open,
                        gaps.extend};

  const Call made = call(text(counted(count, "pair"), ", ", matrix.name, ", gap_open = ", gaps.open,
                              ", gap_extend = ", gaps.extend),
                         [&] {
                           remote<align_pairs>(pairs.data(), static_cast<int>(count), scoring,
                                               scores.data(), alignments.data());
                         });
  expect_no_leaks();
  require_work_stayed_on_gpu(made.trace);
  judge_scores(batch, scores);
  judge_alignments(batch, alignments.read());
}

void check_batch(const Batch& batch) {
  check_and_shrink(batch, alignment::smaller_batches, check_once);
}

Batch spelled(std::initializer_list<std::pair<const char*, const char*>> pairs) {
  Batch batch{blast_defaults(), {}};
  for (const auto& [query, subject] : pairs) {
    batch.pairs.push_back({batch.scheme.matrix.encode(query), batch.scheme.matrix.encode(subject)});
  }
  return batch;
}

// Three pairs in four are related, since strangers seldom align with gaps.
Batch random_batch(const Scheme& scheme, std::size_t count, std::size_t most_residues) {
  const std::size_t letters = scheme.matrix.alphabet.size();
  const auto any_sequence = [&] {
    return alignment::random_sequence(random_value<std::size_t>(0, most_residues), letters);
  };
  Batch batch{scheme, {}};
  for (std::size_t p = 0; p < count; ++p) {
    const Sequence query = any_sequence();
    Sequence subject = p % 4 == 0 ? any_sequence() : alignment::relative_of(query, letters);
    subject.resize(std::min(subject.size(), longest));
    batch.pairs.push_back({query, subject});
  }
  return batch;
}

}  // namespace

TEST_CASE("tiny pairs") {
  Batch batch = spelled({
      {"WCHW", "WCCGHW"},  // Halfway along these two gaps, H comes from the diagonal.
      {"CWWGHW", "CWHW"},
      {"WCYHW", "WCYAGHW"},  // These two gaps are off centre.
      {"WHAGYCW", "WHYCW"},
  });
  std::ranges::copy(alignment::telling_batch().pairs, std::back_inserter(batch.pairs));
  check_batch(batch);
}

TEST_CASE("empty and one-residue sequences") {
  check_batch(spelled(
      {{"W", "W"}, {"", ""}, {"W", ""}, {"", "W"}, {"D", "L"}, {"W", "CWA"}, {"CAW", "W"}}));
}

TEST_CASE("no pairs") { check_batch({blast_defaults(), {}}); }

TEST_CASE("mixed lengths") { check_batch(random_batch(blast_defaults(), 131, 30)); }

TEST_CASE("the longest pairs and the longest alignment") {
  const Sequence whole = alignment::random_sequence(longest);
  const Sequence ends = alignment::without(whole, {30, 70});
  check_batch({blast_defaults(), {{whole, whole}, {whole, ends}, {ends, whole}}});

  // Gaps are free, and only the first and last residues match.
  Scheme scheme = alignment::dna_scheme();
  scheme.gaps = {0, 0};
  const auto filled_with = [&](char letter) {
    return scheme.matrix.encode('A' + std::string(longest - 2, letter) + 'T');
  };
  check_batch({scheme, {{filled_with('C'), filled_with('G')}}});
}

TEST_CASE("other gap costs, with many ties" * large) {
  for (const alignment::GapCosts gaps :
       {alignment::GapCosts{5, 2}, {0, 3}, {7, 0}, {1, 4}, {0, 0}, {500, 500}}) {
    check_batch(random_batch({alignment::blosum62(), gaps}, 64, 40));
  }
}

TEST_CASE("other matrices" * large) {
  check_batch(random_batch(alignment::dna_scheme(), 100, 60));
  check_batch(random_batch(alignment::one_letter_scheme(), 16, 20));
  check_batch(random_batch(alignment::asymmetric_scheme(28), 100, 60));

  const auto steep = [](std::size_t a, std::size_t b) { return a == b ? 500 : -500; };
  const Scheme scheme{alignment::make_matrix("DNA with 500 and -500", "ACGT", steep), {300, 100}};
  check_batch(random_batch(scheme, 64, longest));

  // The highest score there can be, which needs more than 15 bits.
  const Sequence whole = alignment::random_sequence(longest, scheme.matrix.alphabet.size());
  check_batch({scheme, {{whole, whole}}});
}

TEST_CASE("two thousand pairs" * large) { check_batch(random_batch(blast_defaults(), 2000, 40)); }
