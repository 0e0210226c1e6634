// What a series of timings says. Nothing here talks to a GPU.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace harness {

struct Samples {
  std::vector<double> answer{};  // Milliseconds, one for each round.
  std::vector<double> yardstick{};
  double time_lost = 0;  // The share of the GPU's time that went to other programs.
  // What a call costs by itself, which `answer` includes.
  std::vector<double> empty_call{};
  // The answer by the subject's CUDA events. These are exact, but could be a lie.
  std::vector<double> by_events{};
};

struct Speed {
  // The answer's median: by its events, if the referee's clock bears them out.
  double milliseconds;
  double ratio;           // The yardstick's median over the answer's.
  std::string doubt;      // Why these figures cannot decide a pass, if they cannot.
  bool is_steady = true;  // The rounds agree with each other, and so do the two clocks.
};

Speed assess_speed(const Samples& samples, double pass_mark);

// Another program can slow a few calls unnoticed, so what does not pass, or is not steady, is
// measured once more. A pass is never taken back.
Speed measure_speed(const std::function<Samples()>& take_samples, double pass_mark);

}  // namespace harness
