// Bulk copies, and copies that complete on an mbarrier.
#include <doctest/doctest.h>

#include "judge/trace/analysis/overlap.hpp"
#include "made_up.hpp"

namespace warpbook::testing {
namespace {

struct Copying : MadeUp {
  static constexpr Lanes producer{0, 0, 1};
  static constexpr Lanes consumer{0, 1, 1};
  static constexpr std::uint64_t mbarrier = shared + 4096;

  Copying() {
    launch(64);
    count(producer, Kind::init_barrier, 1);
    barrier(0, 90);
  }

  void record_as(Lanes who, int line, const std::string& opcode, std::uint64_t address,
                 std::uint64_t value) {
    run(
        who, line, opcode, [=](unsigned /*lane*/) { return address; },
        [=](unsigned /*lane*/) { return value; });
  }

  void count(Lanes who, Kind kind, std::uint64_t value) {
    const std::string opcode = "mbarrier" + std::to_string(static_cast<int>(kind));
    site(91, opcode).kind = kind;
    record_as(who, 91, opcode, mbarrier, value);
  }

  void copy_in(int line, unsigned bytes) {
    count(producer, Kind::expect_bytes, bytes);
    count(producer, Kind::count_arrivals, 1);
    record_as(producer, line, "cp.async.bulk.shared::cluster.global", shared, bytes);
    count(producer, Kind::deliver_bytes, bytes);
  }

  void copy_out(int line, std::uint64_t to, unsigned bytes) {
    const std::string opcode = "cp.async.bulk.global.shared::cta.bulk_group";
    site(line, opcode + ".read").kind = Kind::load;
    record_as(producer, line, opcode + ".read", shared, bytes);
    record_as(producer, line, opcode, to, bytes);
    run(producer, line, "cp.async.bulk.commit_group");
  }
};

TEST_CASE_FIXTURE(Copying,
                  "a bulk copy is complete for those who wait, and covers its size alone") {
  copy_in(1, 256);
  run(producer, 2, "ld.u32", shared + 256);
  count(consumer, Kind::phase_is_over, 0);
  run(consumer, 3, "ld.u32", shared + 252);
  CHECK(found() == "");
  SUBCASE("not even for the thread that began it") {
    run(producer, 4, "ld.u32", shared + 252);
    CHECK(found() == "shared-race@4");
  }
  SUBCASE("and for others after a barrier") {
    barrier(0, 4);
    run(producer, 5, "ld.u32", shared + 252);
    CHECK(found() == "");
  }
  SUBCASE("and the next must wait for the reads") {
    count(producer, Kind::phase_is_over, 0);
    copy_in(4, 256);
    CHECK(found() == "shared-race@4");
  }
}

TEST_CASE_FIXTURE(Copying, "an mbarrier must be initialized before another thread waits at it") {
  site(1, "mbarrier.try_wait").bytes = 8;
  run(consumer, 1, "mbarrier.try_wait", mbarrier);
  CHECK(found() == "");
  count(producer, Kind::init_barrier, 1);
  CHECK(found() == "shared-race@91");
}

TEST_CASE_FIXTURE(Copying, "a barrier alone completes no copy") {
  copy_in(1, 256);
  barrier(0, 2);
  run(consumer, 3, "ld.u32", shared);
  CHECK(found() == "shared-race@3");
}

TEST_CASE_FIXTURE(Copying, "a wait for the phase before does not cover the copy of this one") {
  copy_in(1, 256);
  count(producer, Kind::phase_is_over, 0);
  copy_in(2, 256);
  std::uint64_t parity = 0;
  SUBCASE("the wrong parity") {}
  SUBCASE("the right parity") { parity = 1; }
  SUBCASE("a token") { parity = trace::any_parity; }
  count(consumer, Kind::phase_is_over, parity);
  run(consumer, 3, "ld.u32", shared);
  CHECK(found() == (parity == 0 ? "shared-race@3" : ""));
}

TEST_CASE_FIXTURE(Copying, "a cp.async completes with the phase that it was attached to") {
  site(1, "cp.async.ca.shared.global").bytes = 4;
  run(producer, 1, "cp.async.ca.shared.global", shared);
  count(producer, Kind::attach_copies, 0);
  count(producer, Kind::count_arrivals, 1);
  count(consumer, Kind::phase_is_over, 0);
  run(consumer, 2, "ld.u32", shared);
  CHECK(found() == "");
  run(producer, 3, "cp.async.wait_group", 0);
  CHECK(found().starts_with("The trace cannot follow a block that waits"));
}

TEST_CASE_FIXTURE(Copying, "a copy out of shared memory frees its source before its destination") {
  copy_out(1, global, 64);
  SUBCASE("with no wait") {
    run(producer, 2, "st.u32", shared + 60);
    CHECK(found() == "shared-race@2");
  }
  SUBCASE("with a wait for the reads") {
    run(producer, 2, "cp.async.bulk.wait_group.read", 0);
    run(producer, 3, "st.u32", shared + 60);
    run(producer, 4, "ld.u32", global + 60);
    CHECK(found() == "global-race@4");
  }
  SUBCASE("with a whole wait") {
    run(producer, 2, "cp.async.bulk.wait_group", 0);
    run(producer, 3, "st.u32", shared + 60);
    run(producer, 4, "ld.u32", global + 60);
    CHECK(found() == "");
  }
}

TEST_CASE_FIXTURE(Copying, "a bulk copy needs a proxy fence after the writes that it reads") {
  const std::string fence = "fence.proxy.async.shared::cta";
  std::string expected = "proxy-race@5";
  run(consumer, 1, fence);
  run(consumer, 2, "st.u32", shared + 60);
  SUBCASE("not only before them") { barrier(0, 4); }
  SUBCASE("and no other fence will do") {
    run(consumer, 3, "fence.sc.gpu");
    run(consumer, 3, "fence.proxy.async.global");
    barrier(0, 4);
  }
  SUBCASE("nor that of a thread which does not know of them") {
    run(producer, 3, fence);
    barrier(0, 4);
  }
  SUBCASE("the writer may fence") {
    run(consumer, 3, fence);
    barrier(0, 4);
    expected = "";
  }
  SUBCASE("or another thread after a barrier") {
    barrier(0, 3);
    run(producer, 4, "fence.proxy.async");
    expected = "";
  }
  SUBCASE("but the fence is no barrier") {
    run(consumer, 3, fence);
    expected = "shared-race@5";
  }
  copy_out(5, global, 64);
  CHECK(found() == expected);
}

TEST_CASE_FIXTURE(Copying, "no proxy fence is needed for other bytes, or after another bulk copy") {
  run(producer, 1, "st.u32", shared + 64);
  copy_in(2, 64);
  count(producer, Kind::phase_is_over, 0);
  copy_out(3, global, 64);
  CHECK(found() == "");
}

TEST_CASE_FIXTURE(Copying, "a bulk copy's size is a multiple of 16, and fits its array") {
  copy_out(1, global, 40);
  copy_out(2, global + (std::uint64_t{1} << 32U) - 16, 32);
  CHECK(found() == "misaligned-address@1 out-of-bounds-write@2");
}

TEST_CASE_FIXTURE(Copying, "a copy overlaps the loads of its warp that come before the wait") {
  copy_in(1, 256);
  count(producer, Kind::phase_is_over, 0);
  run(producer, 2, "ld.u32", shared);
  copy_in(3, 64);
  run(producer, 4, "ld.u32", shared + 128);
  site(5, "cp.async.ca.shared.global").bytes = 16;
  run(producer, 5, "cp.async.ca.shared.global", shared + 512);
  run(producer, 6, "cp.async.commit_group");
  run(producer, 7, "cp.async.wait_group", 0);
  run(producer, 8, "ld.u32", shared + 512);
  trace::Overlap overlap;
  overlap.add(last_kernel());
  CHECK(overlap.copied_bytes == 256 + 64 + 16);
  CHECK(overlap.overlapped_bytes == 64);
}

}  // namespace
}  // namespace warpbook::testing
