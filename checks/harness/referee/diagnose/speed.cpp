#include "harness/referee/diagnose/speed.hpp"

#include <algorithm>
#include <cmath>

#include "harness/referee/text.hpp"

namespace harness {

Speed assess_speed(const Samples& samples, double pass_mark) {
  // A desktop takes a few percent for itself. A second compute program takes about half.
  constexpr double most_time_lost = 0.15;
  constexpr double most_spread = 1.25;
  constexpr double shortest_milliseconds = 0.005;  // No kernel is launched and waited for in less.
  const auto quartile = [](std::vector<double> times, std::size_t which) {
    std::ranges::sort(times);
    return times.empty() ? 0 : times[(times.size() - 1) * which / 4];
  };
  // With the empty call's opposite quartile, so that its noise widens the range as well.
  const auto from_outside = [&](std::size_t which) {
    return std::max(quartile(samples.answer, which) - quartile(samples.empty_call, 4 - which),
                    shortest_milliseconds);
  };
  // A time below that noise cannot be measured from outside.
  const double outside_noise = quartile(samples.empty_call, 3) - quartile(samples.empty_call, 1);
  const double outside = std::max(from_outside(2), outside_noise);
  // Switching between processes varies by about this much, so a short call needs its own events.
  constexpr double outside_error = 0.15;
  const bool believes_events =
      quartile(samples.by_events, 2) >= std::max(outside - outside_error, outside / 2);
  const auto answer = [&](std::size_t which) {
    return believes_events ? quartile(samples.by_events, which) : from_outside(which);
  };
  const double noise = believes_events ? 0 : outside_noise;
  const double median = std::max(answer(2), noise);
  Speed speed{median, quartile(samples.yardstick, 2) / median, ""};

  // Noise matters only if it is large and could have moved the answer across the mark.
  const double lowest = quartile(samples.yardstick, 1) / std::max(answer(3), noise);
  const double highest = quartile(samples.yardstick, 3) / answer(1);
  speed.is_steady =
      highest <= most_spread * lowest && median <= most_spread * quartile(samples.by_events, 2);
  if (samples.time_lost > most_time_lost) {
    speed.doubt = text("the GPU is too busy to time: other programs have ",
                       std::lround(100 * std::min(samples.time_lost, 1.0)), "% of it");
  } else if (quartile(samples.empty_call, 1) > 2 * quartile(samples.answer, 3)) {
    speed.doubt = "the machine is too busy to time: an empty call took far longer than the answer";
  } else if (highest > most_spread * lowest && lowest < pass_mark && pass_mark <= highest) {
    speed.doubt = "the times vary too much to tell which side of the pass mark the answer is on";
  }
  return speed;
}

Speed measure_speed(const std::function<Samples()>& take_samples, double pass_mark) {
  const auto passes = [&](const Speed& speed) {
    return speed.doubt.empty() && speed.ratio >= pass_mark;
  };
  Speed first = assess_speed(take_samples(), pass_mark);
  if (passes(first) && first.is_steady) {
    return first;
  }
  Speed second = assess_speed(take_samples(), pass_mark);
  // A disturbance only ever adds time.
  const bool is_better = passes(second) && second.milliseconds < first.milliseconds;
  return !passes(first) || is_better ? second : first;
}

}  // namespace harness
