#include <doctest/doctest.h>

#include <cstring>
#include <span>

#include "harness/protocol/channel.hpp"
#include "harness/protocol/encoding.hpp"
#include "harness/protocol/services.hpp"

namespace harness::protocol {
namespace {

TEST_CASE("a record arrives whole, and no shorter or longer one is taken for it") {
  CallRecord sent{.unfreed = {{{64, 8}, true, {1, 2}}}, .gpu_was_busy = true, .late_buffer = 3};
  sent.trace.launches = {{.kernel = "scale", .grid = {5, 6}, .host_pointers = {{2, 99, true}}}};
  const std::string bytes = encode(sent);

  const auto received = Reader{bytes}.get_last<CallRecord>();
  CHECK(received.trace.launches.at(0).kernel == "scale");
  CHECK(received.trace.launches.at(0).grid.y == 6);
  CHECK(received.unfreed.at(0).site == CallSite{1, 2});
  CHECK(received.late_buffer == 3);
  CHECK(encode(received) == bytes);

  for (std::size_t length = 0; length < bytes.size(); ++length) {
    CHECK_THROWS_AS(Reader{bytes.substr(0, length)}.get_last<CallRecord>(), Malformed);
  }
  CHECK_THROWS_AS(Reader{bytes + 'x'}.get_last<CallRecord>(), Malformed);
}

TEST_CASE("a count or a bool that cannot be right is refused") {
  CHECK_THROWS_AS(Reader{encode(SIZE_MAX, 1, 2)}.get<std::vector<int>>(), Malformed);
  CHECK_THROWS_AS(Reader{"\2"}.get<bool>(), Malformed);
}

TEST_CASE("a span goes as its elements") {
  const std::vector numbers{3, 4};
  CHECK(Reader{encode(std::span{numbers})}.get_last<std::vector<int>>() == numbers);
}

#if __has_builtin(__builtin_clear_padding)
TEST_CASE("a struct's padding carries nothing of the referee's") {
  struct {
    Region region;
    Memory memory;
  } buffer{};
  std::memset(static_cast<void*>(&buffer), 'x', sizeof buffer);
  buffer.region = {};
  buffer.memory = Memory::device;
  CHECK(encode(buffer) == std::string(sizeof buffer, '\0'));
}
#endif

TEST_CASE("messages are put together from any pieces, up to a limit") {
  Inbox inbox;
  std::vector<std::string> messages;
  for (const char byte : framed("one") + framed("") + framed("three")) {
    inbox.add({&byte, 1});
    if (const auto message = inbox.next()) {
      messages.push_back(*message);
    }
  }
  CHECK(messages == std::vector<std::string>{"one", "", "three"});
  inbox.add(encode(longest_message + 1));
  CHECK_THROWS_AS(inbox.next(), Malformed);
}

TEST_CASE("a launch with no threads cannot have been accepted") {
  CHECK(is_possible({.launches = {{.block = {1024}}}}));
  CHECK_FALSE(is_possible({.launches = {{.block = {0}}}}));
  CHECK(is_possible({.launches = {{.block = {0}, .status = cudaErrorInvalidValue}}}));
}

}  // namespace
}  // namespace harness::protocol
