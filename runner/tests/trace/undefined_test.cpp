// Undefined behaviour, and logs that cannot be trusted.
#include <doctest/doctest.h>

#include <random>
#include <thread>

#include "judge/trace/analysis/technique.hpp"
#include "made_up.hpp"
#include "page/page.hpp"
#include "platform/limits.hpp"

namespace warpbook::testing {
namespace {

using trace::Op;

constexpr Lanes warp_0{0, 0, all_lanes};
constexpr Lanes warp_1{0, 1, all_lanes};
constexpr Lanes low_half{0, 0, 0xFFFF};
constexpr Lanes high_half{0, 0, 0xFFFF0000};

struct TwoWarps : MadeUp {
  TwoWarps() { launch(64); }

  void store(Lanes who, int line) {
    run(who, line, "st.u32",
        [=](unsigned lane) { return global + (std::uint64_t{4} * ((32 * who.warp) + lane)); });
  }
};

TEST_CASE_FIXTURE(TwoWarps, "threads may return before a barrier, but not go around it") {
  std::string expected;
  SUBCASE("a return") {}
  SUBCASE("a return with a store of its own") { store(warp_1, 9); }
  SUBCASE("a return after a shuffle") { run(warp_1, 1, "shfl.sync.down.b32", all_lanes); }
  SUBCASE("a return from a loop that the others go on with") {
    site(2, "bar.sync").loop_end = 4;
    store(warp_1, 3);
  }
  SUBCASE("on to the code after it") {
    store(warp_1, 3);
    expected = "divergent-barrier@2";
  }
  SUBCASE("on to another barrier") {
    run(warp_1, 7, "bar.sync");
    expected = "divergent-barrier@7";
  }
  run(warp_0, 2, "bar.sync");
  store(warp_0, 3);
  CHECK(found() == expected);
}

TEST_CASE_FIXTURE(TwoWarps, "a barrier that is not aligned may be reached from two places") {
  run(warp_0, 1, "barrier.sync");
  run(warp_1, 2, "barrier.sync");
  store(warp_0, 3);
  CHECK(found() == "");
}

TEST_CASE_FIXTURE(TwoWarps, "a mask names its caller, and only lanes that come or have returned") {
  std::string expected = "wrong-warp-mask@1";
  SUBCASE("the others have returned") {
    run(low_half, 1, "vote.sync.ballot.b32", all_lanes);
    store(low_half, 2);
    expected = "";
  }
  SUBCASE("the others go on") {
    run(low_half, 1, "vote.sync.ballot.b32", all_lanes);
    store(low_half, 2);
    store(high_half, 3);
  }
  SUBCASE("the caller is left out") { run(warp_0, 1, "vote.sync.ballot.b32", 0xFFFF); }
  CHECK(found() == expected);
}

TEST_CASE("a kernel that hangs in a warp function is explained, unless it ended after all") {
  TwoWarps log;
  log.run(low_half, 1, "shfl.sync.down.b32", all_lanes);
  log.run(high_half, 2, "bar.sync");
  std::string bytes = log.bytes();
  const auto offset =
      static_cast<std::size_t>(log.calls()[0].events.back().payload.data() - log.bytes().data());
  bytes[offset - sizeof(trace::Entry)] = static_cast<char>(Op::stalled_kernel);
  const auto findings = [&] {
    return trace::find_faults(trace::read_calls(bytes), log.sites, log.answer, locate_made_up)
        .findings;
  };
  CHECK(contains(findings().at(0).diagnosis.evidence.at(0),
                 "thread 16 of block 0 goes on to k.cu:2"));
  const trace::Entry end{Op::sync_device};
  bytes.append(reinterpret_cast<const char*>(&end), sizeof end);
  CHECK(findings().empty());
}

TEST_CASE_FIXTURE(TwoWarps, "a mask from __activemask() is wrong where another lane is read") {
  const auto own = [](unsigned lane) { return std::uint64_t{1} << lane; };
  run(warp_0, 1, "activemask.b32");
  run(warp_0, 2, "shfl.sync.idx.b32", own, [](unsigned lane) { return lane; });
  CHECK(found() == "");
  run(warp_0, 3, "shfl.sync.down.b32", own, [](unsigned) { return 16; });
  CHECK(found() == "active-mask@3");
}

TEST_CASE_FIXTURE(TwoWarps, "nothing is concluded from what follows a thread's forced end") {
  run({}, 1, "ld.v2.u32", global + 4);
  run({}, 2, "st.u32", global);
  run({0, 1, 1}, 2, "st.u32", global);
  CHECK(found() == "misaligned-address@1");
}

TEST_CASE_FIXTURE(TwoWarps, "two extern arrays may share memory if each value is read in time") {
  for (const auto& [line, opcode, array] :
       {std::tuple{1, "st.u32", "a"}, {2, "st.u32", "b"}, {3, "ld.u32", "a"}}) {
    site(line, opcode).array = array;
    site(line, opcode).is_extern = true;
  }
  run({}, 2, "st.u32", shared);
  run({}, 3, "ld.u32", shared);
  CHECK(found() == "");
  run({}, 1, "st.u32", shared);
  run({}, 2, "st.u32", shared);
  run({}, 3, "ld.u32", shared);
  CHECK(found() == "extern-arrays-overlap@2");
}

TEST_CASE_FIXTURE(TwoWarps,
                  "a read of unwritten shared memory counts only in a program with no check") {
  run({}, 1, "ld.u32", shared);
  CHECK(found() == "");
  answer.paths["/k.cu"] = "k.cu";
  CHECK(found() == "uninitialized-shared-memory@1");
}

TEST_CASE_FIXTURE(TwoWarps, "what the trace cannot follow is no pass, and hides no earlier race") {
  run(warp_0, 1, "st.u32", global);
  std::string reason;
  SUBCASE("an unknown instruction") {
    run({}, 2, "cp.async.bulk.tensor.1d");
    run(warp_1, 3, "ld.u32", global);
    reason = "cannot follow the instruction `cp.async.bulk.tensor.1d`, at k.cu:2";
  }
  SUBCASE("too large a trace") {
    host(1, {Op::too_large});
    reason = "past its limit of 240 MiB";
  }
  SUBCASE("a kernel that recorded nothing") {
    host(1, {Op::untraced_kernel});
    reason = "without being traced";
  }
  CHECK(faults().findings.size() == 1);
  CHECK(contains(faults().why_incomplete, reason));
}

TEST_CASE("a damaged log is analysed and drawn without a crash") {
  MadeUp log = transposing(32, 32, false);
  log.site(4, "cp.async.ca").bytes = 4;
  for (const char* opcode :
       {"bar.sync", "bar.arrive", "bar.warp.sync", "shfl.sync.idx.b32", "membar.gl", "atom.add.u32",
        "cp.async.ca", "cp.async.wait_group", "mbarrier.try_wait", "ld.v8.u32"}) {
    log.run(warp_0, 4, opcode, all_lanes - 31);
  }
  log.host(7, {.op = Op::copy, .is_non_blocking = 1, .stream = 5, .written = {global, 64, 128, 2}});
  Exercise exercise;
  exercise.limits = {{Measure::bank_conflicts, 0, 1, "bank-conflict", ""}};
  std::mt19937 random{11};
  int incomplete = 0;
  for (int round = 0; round < 400; ++round) {
    std::string bytes = log.bytes();
    for (int i = 0; i < 1 + (round % 40); ++i) {
      bytes[random() % bytes.size()] = static_cast<char>(random() % (round % 2 == 0 ? 256 : 20));
    }
    const std::vector<trace::Call> calls = trace::read_calls(bytes);
    const trace::Faults faults = trace::find_faults(calls, log.sites, log.answer, locate_made_up);
    REQUIRE(page::render({"k", &log.answer, faults.findings, "", calls, &log.sites})
                .ends_with("</html>\n"));
    try {
      static_cast<void>(trace::check_technique(calls, log.sites, exercise));
    } catch (const trace::Incomplete&) {
      ++incomplete;
    }
  }
  CHECK(incomplete > 0);
}

TEST_CASE("the time limit of the analysis counts its work, and not its waiting") {
  constexpr std::chrono::milliseconds limit{100};
  const MadeUp log;
  const trace::Findings findings{log.answer, locate_made_up, limit};
  std::this_thread::sleep_for(2 * limit);
  CHECK_NOTHROW(findings.mind_the_time());
  for (const auto start = thread_cpu_time(); thread_cpu_time() - start <= limit;) {
  }
  CHECK_THROWS_AS(findings.mind_the_time(), trace::Incomplete);
}

TEST_CASE("the order of lanes matters only if they use what an atomic on one place returns") {
  MadeUp log;
  log.launch(32);
  log.run({0, 0, all_lanes}, 1, "atom.add.u32",
          [](unsigned lane) { return shared + (4ULL * lane); });
  log.site(2, "atom.add.u32").drops_result = true;
  log.run({0, 0, all_lanes}, 2, "atom.add.u32", shared);
  CHECK_FALSE(log.faults().used_order_of_lanes);
  log.run({0, 0, 0b101}, 3, "atom.add.u32", shared);
  CHECK(log.faults().used_order_of_lanes);
}

}  // namespace
}  // namespace warpbook::testing
