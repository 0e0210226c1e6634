#include "machine/semaphore.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <thread>

#include "machine/slots.hpp"
#include "platform/parallel.hpp"

namespace warpbook::testing {
namespace {

TEST_CASE("no more than there is room for work at once, and one who must be alone is alone") {
  constexpr int room = 3;
  Semaphore semaphore;
  std::atomic<int> inside = 0;
  std::atomic<int> crowded = 0;
  std::atomic<int> done = 0;
  for_each_index(200, 16, [&](std::size_t i) {
    const bool alone = i % 5 == 0;
    const auto work = [&] {
      const int most = alone ? 1 : room;
      crowded += ++inside > most ? 1 : 0;
      std::this_thread::sleep_for(std::chrono::microseconds{200});
      crowded += inside-- > most ? 1 : 0;
      ++done;
    };
    if (alone) {
      semaphore.run_exclusive(work);
    } else {
      semaphore.run_shared(room, work);
    }
  });
  CHECK(crowded == 0);
  CHECK(done == 200);
}

TEST_CASE("timed work has idle cores, and the cores go back to work after it") {
  const int cap = core_count() <= 4 ? 0 : static_cast<int>(core_count() + 1) / 2;
  Semaphore gpu;
  std::atomic<int> compilers = 0;
  std::atomic<int> disturbed = 0;
  std::atomic<int> timed = 0;
  const auto pause = [] { std::this_thread::sleep_for(std::chrono::microseconds{200}); };
  const auto compile = [&] {
    ++compilers;
    pause();
    --compilers;
  };
  const auto time = [&] {
    disturbed += compilers > cap ? 1 : 0;
    pause();
    disturbed += compilers > cap ? 1 : 0;
    ++timed;
  };
  for_each_index(400, 8 * core_count(), [&](std::size_t i) {
    in_core_slot(compile);
    if (i % 10 == 0) {
      gpu.run_exclusive(time, with_idle_cores);
    }
  });
  CHECK(disturbed == 0);
  CHECK(timed == 40);

  const auto slots = static_cast<std::size_t>(compiler_slots());
  std::latch all_inside{compiler_slots()};
  for_each_index(slots, slots,
                 [&](std::size_t) { in_core_slot([&] { all_inside.arrive_and_wait(); }); });
}

TEST_CASE("work that throws frees its place") {
  Semaphore semaphore;
  const auto fail = [] { throw std::runtime_error{"failed"}; };
  CHECK_THROWS(semaphore.run_exclusive(fail));
  CHECK_THROWS(semaphore.run_shared(1, fail));
  bool ran = false;
  semaphore.run_shared(1, [&] { ran = true; });
  CHECK(ran);
}

}  // namespace
}  // namespace warpbook::testing
