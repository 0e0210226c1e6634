// Sectors and bank conflicts, and the limits that exercises set on them.
#include "judge/trace/analysis/counts.hpp"

#include <doctest/doctest.h>

#include "judge/trace/analysis/technique.hpp"
#include "made_up.hpp"

namespace warpbook::testing {
namespace {

trace::Cost total_of(MadeUp log, Kind kind) {
  trace::Cost total;
  for (const trace::LineCost& line : trace::costs_of(log.last_kernel())) {
    total.add(line.kind == kind ? line.cost : trace::Cost{});
  }
  return total;
}

trace::Cost cost_of(const std::string& opcode, const ForLane& address) {
  MadeUp log;
  log.launch(32);
  log.run({0, 0, all_lanes}, 1, opcode, address);
  return total_of(log, log.site(1, opcode).kind);
}

std::string held_to(MadeUp log, Measure measure, double at_least, double at_most) {
  Exercise exercise;
  exercise.limits = {{measure, at_least, at_most, "id", ""}};
  const auto found = trace::check_technique(log.calls(), log.sites, exercise);
  return found ? std::to_string(found->where.number) + ": " + join(found->evidence, "\n") : "";
}

// Nsight Compute gives these figures for the three kernels on an H100.
TEST_CASE("the sectors and conflicts of three ways to transpose 256 x 256 floats") {
  CHECK(total_of(transposing(256, 0), Kind::load).sectors == 8192);
  CHECK(total_of(transposing(256, 0), Kind::store).sectors == 65536);
  CHECK(total_of(transposing(256, 32), Kind::store).sectors == 8192);
  CHECK(total_of(transposing(256, 32), Kind::load).conflicts == 63488);
  CHECK(total_of(transposing(256, 33), Kind::load).conflicts == 0);
}

TEST_CASE("lanes share a word or a sector, and wide accesses go in phases") {
  const auto every = [](std::uint64_t start, std::uint64_t step) -> ForLane {
    return [=](unsigned lane) { return start + (step * lane); };
  };
  CHECK(cost_of("ld.u32", every(global, 0)).sectors == 1);
  CHECK(cost_of("ld.u32", every(global + 4, 4)).sectors == 5);
  CHECK(cost_of("ld.v4.u32", every(global, 16)).sectors == 16);
  CHECK(cost_of("ld.u32", every(shared, 0)).conflicts == 0);
  CHECK(cost_of("ld.u8", every(shared, 1)).conflicts == 0);
  CHECK(cost_of("ld.u32", every(shared, 8)).conflicts == 1);
  CHECK(cost_of("ld.f64", every(shared, 8)).conflicts == 0);
  CHECK(cost_of("ld.f64", every(shared, 16)).conflicts == 2);
  CHECK(cost_of("st.v4.f32", every(shared, 16)).conflicts == 0);
  CHECK(cost_of("st.v4.f32", every(shared, 128)).conflicts == 28);
}

TEST_CASE("a broken limit comes with a picture of the request") {
  MadeUp log = transposing(64, 32);
  Exercise exercise;
  exercise.limits = {{Measure::bank_conflicts, 0, 8, "id", ""}};
  const auto found = trace::check_technique(log.calls(), log.sites, exercise);
  CHECK(contains(found.value_or(Diagnosis{}).picture, "31 bank conflicts"));
}

TEST_CASE("a limit names the worst line, and draws one of its requests") {
  CHECK(held_to(transposing(64, 33), Measure::store_sectors, 0, 1) == "");
  CHECK(held_to(transposing(64, 0), Measure::load_sectors, 0, 1) == "");
  CHECK(held_to(transposing(64, 0), Measure::store_sectors, 0, 4)
            .starts_with("5: Its stores to global memory touch 8 times"));
  CHECK(held_to(transposing(64, 32), Measure::bank_conflicts, 0, 8)
            .ends_with("bank    " + std::string(32, '0')));
  CHECK(held_to(transposing(64, 0), Measure::loads_per_element, 0, 1) == "");
  CHECK(held_to(transposing(64, 0), Measure::store_lanes, 32, 32) == "");

  MadeUp serial;
  serial.launch(32);
  for (int i = 0; i < 3; ++i) {
    serial.run({}, 1, "ld.u32", global);
    serial.run({}, 2, "st.u32", global + 4);
    serial.run({}, 3, "atom.add.u32", global + 8);
  }
  CHECK(contains(held_to(serial, Measure::loads_per_element, 0, 2), "from global memory 3 times"));
  CHECK(contains(held_to(serial, Measure::store_lanes, 2, 32), "1 of a warp's 32 lanes"));
  CHECK(contains(held_to(serial, Measure::atomics_per_element, 0, 1), "makes 3 atomic"));
}

TEST_CASE("the loads of one block are counted for each launch, and in global memory alone") {
  MadeUp log;
  for (int launch = 0; launch < 2; ++launch) {
    log.launch(32, 2);
    log.run({0, 0, all_lanes}, 1, "ld.u32", global);
    log.run({0, 0, all_lanes}, 2, "ld.v4.u32", shared);
    log.run({1, 0, all_lanes}, 1, "ld.u32", global);
    log.run({1, 0, all_lanes}, 3, "ld.u8", global);
  }
  CHECK(held_to(log, Measure::loaded_by_one_block, 0, 160) == "");
  CHECK(contains(held_to(log, Measure::loaded_by_one_block, 0, 159), "One block loads 160 bytes"));
}

TEST_CASE("loads are measured by their width, their memory and who makes them") {
  MadeUp log;
  log.launch(32);
  log.run({}, 1, "ld.v4.u32", global);
  log.run({}, 2, "ld.v2.u32", global + 16);
  log.run({0, 0, 0xFFF}, 3, "ld.u32", shared);
  CHECK(contains(held_to(log, Measure::load_width, 16, 16), "loads 12 bytes at a time"));
  CHECK(contains(held_to(log, Measure::shared_loads_per_element, 0, 1), "loads 2 from shared"));

  log.site(4, "cp.async.bulk.global").kind = Kind::load;
  log.run(
      {}, 4, "cp.async.bulk.global", [](unsigned /*lane*/) { return global; },
      [](unsigned /*lane*/) { return 1000; });
  CHECK(contains(held_to(log, Measure::loaded_by_threads, 0, 0), "Threads load 24 bytes"));
  CHECK(contains(held_to(log, Measure::loaded_by_one_block, 0, 0), "One block loads 1024 bytes"));
}

TEST_CASE("plain loads count where they load input, and not what the call has written") {
  MadeUp log;
  log.launch(32);
  log.site(1, "cp.async.ca.u32").kind = Kind::load;
  log.site(1, "cp.async.ca.u32").bytes = 8;
  log.run({}, 1, "cp.async.ca.u32", global);
  log.run({}, 2, "st.u32", global + 16);
  log.run({}, 3, "ld.u32", global + 16);
  CHECK(held_to(log, Measure::plain_loads, 0, 0) == "");
  log.run({}, 4, "ld.u32", global + 32);
  CHECK(contains(held_to(log, Measure::plain_loads, 0, 0), "A share of 0.25 of its input"));
}

TEST_CASE("a block waits for a late one if it reads a flag both before and after its start") {
  MadeUp log;
  log.launch(32, 4);
  log.site(1, "late").kind = Kind::late_start;
  log.run({2, 0, 1}, 2, "atom.add.u32", global);
  log.run({0, 0, 1}, 3, "ld.acquire.gpu.u32", global);
  log.run({0, 0, 1}, 3, "ld.acquire.gpu.u32", global);
  SUBCASE("with no block held back") {
    log.run({1, 0, 1}, 2, "atom.add.u32", global);
    log.run({0, 0, 1}, 3, "ld.acquire.gpu.u32", global);
    CHECK(held_to(log, Measure::waiting_blocks, 0, 0) == "");
  }
  SUBCASE("with one") {
    log.run({1, 0, 1}, 1, "late");
    log.run({1, 0, 1}, 2, "atom.add.u32", global);
    log.run({1, 0, 1}, 3, "ld.acquire.gpu.u32", global);
    CHECK(held_to(log, Measure::waiting_blocks, 0, 0) == "");
    log.run({0, 0, 1}, 3, "ld.acquire.gpu.u32", global);
    CHECK(contains(held_to(log, Measure::waiting_blocks, 0, 0), "and 1 waited"));
  }
  SUBCASE("with two, where the first waits for the second") {
    log.run({1, 0, 1}, 1, "late");
    log.run({1, 0, 1}, 3, "ld.acquire.gpu.u32", global);
    log.run({3, 0, 1}, 1, "late");
    log.run({3, 0, 1}, 2, "atom.add.u32", global);
    CHECK(held_to(log, Measure::waiting_blocks, 0, 0) == "");
    log.run({1, 0, 1}, 3, "ld.acquire.gpu.u32", global);
    CHECK(contains(held_to(log, Measure::waiting_blocks, 0, 0), "and 1 waited"));
  }
}

TEST_CASE("tests of single bits are counted for each lane") {
  MadeUp log;
  log.launch(32);
  log.run({}, 1, "ld.v2.u32", global);
  log.site(2, "and.b32").kind = Kind::bit_test;
  log.run({0, 0, 0xFF}, 2, "and.b32");
  CHECK(held_to(log, Measure::bit_tests_per_element, 0, 4) == "");
  CHECK(contains(held_to(log, Measure::bit_tests_per_element, 0, 3), "tests 4 single bits"));
}

TEST_CASE("a required instruction must run") {
  Exercise exercise;
  exercise.rules.required = {{"ballot", "", "Vote."}};
  MadeUp log;
  log.launch(32);
  log.site(4, "vote.sync.ballot.b32");
  CHECK(
      trace::check_technique(log.calls(), log.sites, exercise).value_or(Diagnosis{}).where.number ==
      4);
  log.run({}, 5, "vote.sync.ballot.b32", 1);
  CHECK_FALSE(trace::check_technique(log.calls(), log.sites, exercise));
}

}  // namespace
}  // namespace warpbook::testing
