#include "harness/referee/diagnose/speed.hpp"

#include <doctest/doctest.h>

namespace harness {
namespace {

TEST_CASE("speed is a ratio of medians, which one slow round does not move") {
  const Speed speed = assess_speed({{2, 90, 2, 2, 2}, {3, 3, 3, 3, 0.1}}, 1.5);
  CHECK(speed.milliseconds == 2);
  CHECK(speed.ratio == 1.5);
  CHECK(speed.doubt == "");
}

TEST_CASE("noise is a reason for doubt only around the pass mark") {
  const Samples noisy{{1, 1, 2, 4, 4}, {2, 2, 2, 2, 2}};
  CHECK(assess_speed(noisy, 1).doubt ==
        "the times vary too much to tell which side of the pass mark the answer is on");
  CHECK(assess_speed(noisy, 0.5).doubt == "");
  CHECK(assess_speed(noisy, 2.1).doubt == "");
  CHECK(assess_speed({{1.9, 1.9, 2, 2.1, 2.1}, noisy.yardstick}, 1).doubt == "");
}

TEST_CASE("what a call costs by itself is not charged to the answer") {
  const Speed speed =
      assess_speed({.answer = {5, 5, 5}, .yardstick = {2, 2, 2}, .empty_call = {3, 3, 3}}, 1);
  CHECK(speed.milliseconds == 2);
  CHECK(speed.ratio == 1);
  CHECK(assess_speed({.answer = {2}, .yardstick = {2}, .empty_call = {3}}, 1).milliseconds > 0);
}

TEST_CASE("the subject's own events count as far as the referee's clock bears them out") {
  const auto believed = [](double outside, double events) {
    return assess_speed({.answer = {1 + outside},
                         .yardstick = {1},
                         .empty_call = {1},
                         .by_events = {events}},
                        0)
        .milliseconds;
  };
  CHECK(believed(0.125, 0.1875) == 0.1875);
  CHECK(believed(0.25, 0.1875) == 0.1875);
  CHECK(believed(0.125, 0.03125) == 0.125);
  CHECK(believed(4, 3.75) == 4);
}

TEST_CASE("a time that is lost in that cost is not taken for a short one") {
  const Samples noisy{
      .answer = {3, 3, 3, 3, 3}, .yardstick = {9, 9, 9, 9, 9}, .empty_call = {2, 2, 3, 4, 4}};
  CHECK(assess_speed(noisy, 0).milliseconds == 2);
  CHECK(assess_speed(noisy, 1).doubt == "");
  CHECK(assess_speed(noisy, 9).doubt != "");
  CHECK(assess_speed({.answer = {1}, .yardstick = {2}, .empty_call = {3}}, 0).doubt != "");
}

TEST_CASE("noise in that cost is a reason for doubt too") {
  Samples samples{
      .answer = {5, 5, 5, 5, 5}, .yardstick = {2, 2, 2, 2, 2}, .empty_call = {1, 1, 2, 4, 4}};
  CHECK(assess_speed(samples, 1).doubt != "");
  samples.empty_call = {2, 2, 2, 2, 2};
  CHECK(assess_speed(samples, 1).doubt == "");
}

TEST_CASE("an answer is too slow only if it is so twice") {
  const auto ratio_of = [](std::vector<double> times) {
    std::size_t next = 0;
    const auto take_samples = [&] {
      const double time = times.at(next++);
      return Samples{.answer = {time}, .yardstick = {2}, .by_events = {time}};
    };
    return measure_speed(take_samples, 1).ratio;
  };
  CHECK(ratio_of({1}) == 2);
  CHECK(ratio_of({8, 1}) == 2);
  CHECK(ratio_of({8, 4}) == 0.5);
}

TEST_CASE("a disturbed measurement is made again, also where any speed passes") {
  const auto time_of = [](std::vector<Samples> tries, double pass_mark) {
    std::size_t next = 0;
    return measure_speed([&] { return tries.at(next++); }, pass_mark).milliseconds;
  };
  const Samples quiet{.answer = {1}, .yardstick = {1}, .by_events = {1}};
  const Samples late_reply{.answer = {4}, .yardstick = {1}, .by_events = {1}};
  const Samples scattered{
      .answer = {1, 1, 5, 5, 5}, .yardstick = {1}, .by_events = {1, 1, 5, 5, 5}};
  CHECK(time_of({quiet}, 0) == 1);
  CHECK(time_of({late_reply, quiet}, 0) == 1);
  CHECK(time_of({scattered, quiet}, 0) == 1);
  CHECK(time_of({late_reply, scattered}, 0) == 4);  // Never the events alone, which may be a lie.

  Samples shared = quiet;
  shared.time_lost = 0.5;
  CHECK(time_of({late_reply, shared}, 0.1) == 4);
}

TEST_CASE("a GPU that is shared with another program gives no verdict") {
  CHECK(assess_speed({{1}, {9}, 0.5}, 1).doubt ==
        "the GPU is too busy to time: other programs have 50% of it");
  CHECK(assess_speed({{1}, {9}, 0.05}, 1).doubt == "");
}

}  // namespace
}  // namespace harness
