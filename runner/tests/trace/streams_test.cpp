// Races between streams, and with the host.
#include <doctest/doctest.h>

#include "made_up.hpp"

namespace warpbook::testing {
namespace {

using trace::Op;

constexpr std::uint64_t one = 0x10;
constexpr std::uint64_t two = 0x20;
constexpr std::uint64_t event = 0x30;
constexpr trace::Rows row{global, 64};

struct Filling : MadeUp {
  explicit Filling(bool is_non_blocking = false) {
    launch(32, 1, one, is_non_blocking);
    run({}, 1, "st.u32", global + 8);
  }
};

TEST_CASE("a copy races with a kernel in another stream, unless something orders them") {
  const std::vector<std::pair<std::vector<trace::Entry>, bool>> rows{
      {{}, true},
      {{{Op::sync_stream, 0, one}}, false},
      {{{Op::sync_stream, 0, two}}, true},
      {{{Op::sync_device}}, false},
      {{{Op::record_event, 0, one, event}}, true},
      {{{Op::record_event, 0, one, event}, {Op::wait_event, 0, two, event}}, false},
      {{{Op::wait_event, 0, two, event}, {Op::record_event, 0, one, event}}, true},
      {{{Op::record_event, 0, one, event}, {Op::sync_event, 0, 0, event}}, false},
      {{{Op::copy}}, false},  // In the default stream, which both wait for.
      {{{.op = Op::allocation, .written = row}}, false}};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    INFO("row ", i);
    Filling log;
    for (const trace::Entry& entry : rows[i].first) {
      log.host(2, entry);
    }
    log.host(3, {.op = Op::copy, .stream = two, .read = row});
    CHECK(log.found() == (rows[i].second ? "stream-race@3" : ""));
  }
}

TEST_CASE("the default stream does not wait for a non-blocking one") {
  for (const bool is_non_blocking : {false, true}) {
    Filling log{is_non_blocking};
    log.host(2, {.op = Op::copy, .written = row});
    CHECK(log.found() == (is_non_blocking ? "stream-race@2" : ""));
  }
}

TEST_CASE("streams may share an array if they read it, use atomics, or take different rows") {
  MadeUp log;
  for (const std::uint64_t stream : {one, two}) {
    log.launch(32, 1, stream);
    log.run({}, 1, "ld.u32", global + 1024);
    log.run({}, 2, "red.add.u32", global + 2048);
    log.host(3, {.op = Op::copy, .stream = stream, .written = {global + stream, 16, 64, 8}});
  }
  CHECK(log.found() == "");
}

TEST_CASE("a kernel that signals the host is not followed, and not blamed") {
  Filling log;
  log.run({}, 2, "membar.sys");
  log.host(3, {.op = Op::host_access, .read = row});
  CHECK(log.found() == "The trace cannot follow a kernel that signals the host while it runs.");
}

TEST_CASE("the host must wait before it changes what a copy reads, or reads what a kernel writes") {
  Filling log;
  log.host(2, {.op = Op::copy, .stream = one, .read = {global + 256, 64}});
  log.host(3, {.op = Op::host_access, .read = {global + 256, 4}});
  CHECK(log.found() == "");
  log.host(4, {.op = Op::host_access, .written = {global + 260, 4}});
  log.host(5, {.op = Op::host_access, .read = row});
  log.host(6, {Op::sync_stream, 0, one});
  log.host(7, {.op = Op::host_access, .written = row});
  CHECK(log.found() == "host-race@4 host-race@5");
  CHECK(contains(log.faults().findings[1].diagnosis.evidence.at(1),
                 "of `work`, launched at k.cu:100, writes it, at k.cu:1"));
}

}  // namespace
}  // namespace warpbook::testing
