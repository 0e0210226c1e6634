#include "bits_in_range.hpp"

#include <algorithm>
#include <bitset>
#include <iomanip>
#include <limits>
#include <numeric>

#include "harness/harness.hpp"

using namespace harness;

namespace {

constexpr int pixel_bits = 256;
constexpr int word_bits = 32;
constexpr std::size_t words_per_pixel = pixel_bits / word_bits;
constexpr std::uint32_t all_ones = std::numeric_limits<std::uint32_t>::max();

using Words = std::vector<std::uint32_t>;
using Ranges = std::vector<int2>;

// With the ends moved by that much, to give what a mistake at either end would give.
std::vector<int> count_bits(const Words& words, const Ranges& ranges, int x_moved = 0,
                            int y_moved = 0) {
  std::vector<int> counts(ranges.size());
  for (std::size_t p = 0; p < ranges.size(); ++p) {
    std::bitset<pixel_bits> bits;
    for (std::size_t w = words_per_pixel; w-- > 0;) {
      bits = (bits << word_bits) | std::bitset<pixel_bits>{words[(p * words_per_pixel) + w]};
    }
    counts[p] = static_cast<int>((bits >> (ranges[p].x + x_moved)).count()) -
                static_cast<int>((bits >> (ranges[p].y + y_moved + 1)).count());
  }
  return counts;
}

Words mirrored(Words words) {
  for (std::uint32_t& word : words) {
    std::string digits = std::bitset<word_bits>{word}.to_string();
    std::ranges::reverse(digits);
    word = static_cast<std::uint32_t>(std::bitset<word_bits>{digits}.to_ulong());
  }
  return words;
}

std::string describe(const Words& words, const Ranges& ranges) {
  if (ranges.size() != 1) {
    return text("n = ", ranges.size());
  }
  std::string input = text("n = 1, bits ", ranges[0].x, " to ", ranges[0].y, " of the words");
  for (const std::uint32_t word : words) {
    input += text(' ', std::hex, std::setfill('0'), std::setw(word_bits / 4), word);
  }
  return input;
}

void check_counts(const Words& word_values, const Ranges& range_values) {
  const Input<std::uint32_t> words{"words", word_values};
  const Input<int2> ranges{"ranges", range_values};
  const Output<int> counts{"counts", range_values.size()};

  call(describe(word_values, range_values), [&] {
    remote<count_bits_in_range>(words.data(), ranges.data(), counts.data(),
                                static_cast<int>(range_values.size()));
  });

  // A few counts could match a suspect by chance.
  constexpr std::size_t beyond_chance = 32;
  std::vector<Suspect<int>> suspects;
  if (range_values.size() >= beyond_chance) {
    suspects = {{"range-end-left-out", "Bit y is not counted, and the range includes it.",
                 [&] { return count_bits(word_values, range_values, 0, -1); }},
                {"range-end-left-out", "Bit x is not counted, and the range includes it.",
                 [&] { return count_bits(word_values, range_values, 1, 0); }},
                {"bit-order-reversed",
                 "Bits are numbered from the top of each word, and bit 0 is the least significant.",
                 [&] { return count_bits(mirrored(word_values), range_values); }}};
  }
  counts.expect(count_bits(word_values, range_values), suspects);
}

Words random_words(std::size_t pixels) {
  return random_values<std::uint32_t>(pixels * words_per_pixel, 0, all_ones);
}

void check_random(std::size_t n) {
  Ranges ranges(n);
  for (int2& range : ranges) {
    const int one = random_value(0, pixel_bits - 1);
    const int other = random_value(0, pixel_bits - 1);
    range = {std::min(one, other), std::max(one, other)};
  }
  check_counts(random_words(n), ranges);
}

Ranges ranges_between(const std::vector<int>& ends) {
  Ranges ranges;
  for (const int x : ends) {
    for (const int y : ends) {
      if (x <= y) {
        ranges.push_back({x, y});
      }
    }
  }
  return ranges;
}

// Full words show any bit that is lost or gained, and random ones show any that is out of place.
void check_ranges(const Ranges& ranges) {
  const auto halve = [](const Ranges& several) {
    std::vector<Ranges> halves;
    if (several.size() > 1) {
      const auto middle = several.begin() + (std::ssize(several) / 2);
      halves = {{several.begin(), middle}, {middle, several.end()}};
    }
    return halves;
  };
  check_and_shrink(ranges, halve, [](const Ranges& some) {
    check_counts(Words(some.size() * words_per_pixel, all_ones), some);
    check_counts(random_words(some.size()), some);
  });
}

}  // namespace

TEST_CASE("random bits and ranges") { for_each_size(awkward_sizes(), check_random); }

TEST_CASE("ranges that end at the edges of words") {
  check_ranges(ranges_between({0, 1, 30, 31, 32, 33, 63, 64, 127, 128, 223, 224, 254, 255}));
}

// The largest traced call, so the limits are held against it. Here a loop that loads a word
// for each bit loads every element over 20 times.
TEST_CASE("long ranges") {
  Ranges ranges(10'240);
  for (int2& range : ranges) {
    range = {random_value(0, word_bits - 1), random_value(pixel_bits - word_bits, pixel_bits - 1)};
  }
  check_counts(random_words(ranges.size()), ranges);
}

TEST_CASE("no bits set") {
  const Ranges ranges = ranges_between({0, 31, 32, 100, 255});
  check_counts(Words(ranges.size() * words_per_pixel), ranges);
}

TEST_CASE("no pixels") { check_random(0); }

TEST_CASE("every possible range" * large) {
  std::vector<int> ends(pixel_bits);
  std::iota(ends.begin(), ends.end(), 0);
  check_ranges(ranges_between(ends));
}

TEST_CASE("a million pixels" * large) { check_random(1'100'003); }
