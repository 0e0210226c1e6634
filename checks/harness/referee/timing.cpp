#include "harness/referee/timing.hpp"

#include <algorithm>
#include <csignal>
#include <iomanip>
#include <stdexcept>
#include <utility>

#include "harness/protocol/stand_in.hpp"
#include "harness/referee/bulk.hpp"
#include "harness/referee/call.hpp"
#include "harness/referee/diagnose/speed.hpp"
#include "harness/referee/outcome.hpp"
#include "harness/referee/report.hpp"
#include "harness/referee/state.hpp"
#include "harness/referee/stopwatch.hpp"
#include "harness/referee/subject.hpp"

namespace harness {
namespace {

constexpr int warm_up_rounds = 2;
constexpr int timed_rounds = 9;
constexpr CallOptions timed_call{.waits_for_gpu = true};

// Stops the subject for as long as it lives, so that the answer cannot slow what it is held
// against.
class Pause {
 public:
  Pause() { subject().process().signal(SIGSTOP); }
  ~Pause() { subject().process().signal(SIGCONT); }
  Pause(const Pause&) = delete;
  Pause(Pause&&) = delete;
  Pause& operator=(const Pause&) = delete;
  Pause& operator=(Pause&&) = delete;
};

// Launches an empty kernel in the empty subject. Timing that shows what a call costs by itself: the
// copies, the messages, and the GPU's switch to another process and back.
void call_empty_subject() {
  try {
    start_empty_subject_gpu();
    remote<service::delay>.in(&empty_subject(), 0, nullptr);
  } catch (const SubjectGone&) {
    not_run("the process that measures the cost of a call has ended");
  }
}

// The share of its time that the GPU gives to other programs just now.
double time_lost() {
  constexpr std::uint64_t watch_nanoseconds = 30'000'000;
  const Pause pause;
  const Bulk<std::uint64_t> lost{"lost", 1};
  count_lost_time(watch_nanoseconds, lost.data());
  return static_cast<double>(lost.values().front()) / watch_nanoseconds;
}

// In milliseconds: by the referee's clock, and by the subject's events.
std::pair<double, double> time_answer(const Race& race, const Stopwatch& stopwatch) {
  double milliseconds = 0;
  race.prepare();
  own_call(cudaDeviceSynchronize(), "preparing the inputs");
  const Call timed =
      call(race.input, [&] { milliseconds = stopwatch.time_remote(race.answer); }, timed_call);
  race.compare();
  return {milliseconds, timed.milliseconds};
}

Samples take_samples(const Race& race, const Stopwatch& stopwatch) {
  Samples samples{.time_lost = time_lost()};
  // In turns, so that a change in the GPU's clock affects all three alike.
  for (int round = -warm_up_rounds; round < timed_rounds; ++round) {
    const auto [answer, by_events] = time_answer(race, stopwatch);
    const Pause pause;
    const double empty_call = stopwatch.time_remote(call_empty_subject);
    const double yardstick = stopwatch.time_own(race.yardstick.run);
    own_call(cudaGetLastError(), "running " + race.yardstick.name);
    if (round >= 0) {
      samples.answer.push_back(answer);
      samples.by_events.push_back(by_events);
      samples.empty_call.push_back(empty_call);
      samples.yardstick.push_back(yardstick);
    }
  }
  samples.time_lost = std::max(samples.time_lost, time_lost());
  return samples;
}

}  // namespace

Yardstick copy_ceiling(std::size_t bytes) {
  const std::size_t half = bytes / 2;
  const Bulk<std::uint8_t> from{"from", half};
  const Bulk<std::uint8_t> to{"to", half};
  from.draw(0, UINT8_MAX);  // Some memory moves a pattern faster than real data.
  return {"a plain copy",
          [=] { cudaMemcpyAsync(to.data(), from.data(), half, cudaMemcpyDeviceToDevice); }};
}

void race(const Race& race) {
  if (state().stage != Stage::time) {
    throw std::logic_error{"race() belongs in a case that is tagged `timed`"};
  }
  start_gpu();
  const Stopwatch stopwatch;
  if (state().is_under_tool) {
    time_answer(race, stopwatch);
    return;
  }
  if (race.pass_mark > 0 && protocol::is_stand_in(race.yardstick.name)) {
    not_run("the pass mark is a share of the speed of " +
            race.yardstick.name.substr(protocol::stand_in_prefix.size()) +
            ", which this CUDA Toolkit lacks");
  }
  const Speed speed = measure_speed([&] { return take_samples(race, stopwatch); }, race.pass_mark);
  if (!speed.doubt.empty()) {
    not_run(speed.doubt);
  }
  constexpr double giga_per_millisecond = 1e6;
  report::timing({speed.milliseconds, race.work.amount / speed.milliseconds / giga_per_millisecond,
                  race.work.unit, race.yardstick.name, speed.ratio, race.pass_mark});
  require(speed.ratio >= race.pass_mark, "too-slow",
          "The values are right, but the answer is too slow.",
          {text("It takes ", std::setprecision(3), 1 / speed.ratio, " times as long as ",
                race.yardstick.name, ", and may take at most ", 1 / race.pass_mark,
                " times as long.")});
}

}  // namespace harness
