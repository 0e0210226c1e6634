#include "platform/fork_server.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "platform/process.hpp"

namespace warpbook::testing {
namespace {

// The process that forked a command's supervisor.
pid_t grandparent() {
  return std::stoi(run({{"sh", "-c", "cut -d ' ' -f 4 /proc/$PPID/stat"}}).output);
}

// One case, since a process starts only one server.
TEST_CASE("commands run through the fork server as they do without it") {
  REQUIRE(grandparent() == ::getpid());
  start_fork_server();
  const pid_t server = grandparent();
  REQUIRE(server != ::getpid());

  CHECK(run({{"printf", "[%s]", "", "two words", ""}}).output == "[][two words][]");
  CHECK(run({{"pwd"}, "/proc"}).output == "/proc\n");
  CHECK(run({{"sh", "-c", "exit 7"}}).code == 7);
  CHECK(run({{"no such program"}}).ending == Ending::not_started);
  CHECK(run({.arguments = {"sleep", "100"}, .time_limit = Seconds{0.1}}).ending ==
        Ending::timed_out);

  const std::string big(100'000, 'x');  // Three of these are more than one message holds.
  CHECK(run({{"printenv", "A", "B", "C"}, {}, {{"A", big}, {"B", big}, {"C", big}}}).output ==
        big + '\n' + big + '\n' + big + '\n');

  const Descriptor zeros{::open("/dev/zero", O_RDONLY | O_CLOEXEC)};
  CHECK(run({.arguments = {"head", "-c", "3"}, .input = zeros.get()}).output.size() == 3);
  CHECK(run({{"head", "-c", "3"}}).output.empty());

  // If it is killed, we fork for ourselves again.
  ::kill(server, SIGKILL);
  ::waitpid(server, nullptr, 0);
  CHECK(grandparent() == ::getpid());
}

}  // namespace
}  // namespace warpbook::testing
