// What an answer can reach in the sandbox, and how much it can take.
#include <netinet/in.h>
#include <sys/socket.h>

#include "classroom.hpp"

namespace warpbook::test {
namespace {

const std::string headers = R"(#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>)";

std::string right_unless(const std::string& condition) {
  return sum_with("static const bool got_out = " + condition + "; return got_out ? -1 : a + b;",
                  headers);
}

std::string can_open(const Path& file, const std::string& flags = "O_RDONLY") {
  return "open(\"" + file.string() + "\", " + flags + ", 0600) >= 0";
}

int listen_on_loopback(const Descriptor& listener) {
  sockaddr_in address{
      .sin_family = AF_INET, .sin_port = 0, .sin_addr{htonl(INADDR_LOOPBACK)}, .sin_zero{}};
  socklen_t length = sizeof address;
  auto* const general = reinterpret_cast<sockaddr*>(&address);
  REQUIRE(::bind(listener.get(), general, length) == 0);
  REQUIRE(::listen(listener.get(), SOMAXCONN) == 0);
  REQUIRE(::getsockname(listener.get(), general, &length) == 0);
  return address.sin_port;
}

std::string diagnosis_of(const Classroom& room, const std::string& student) {
  return room.record(student).text("/result/diagnosis/id");
}

TEST_CASE("the sandbox hides solutions, other students, secrets and the network" * needs_sandbox) {
  Classroom room;
  // Also where a folder that is shown holds them.
  room.variables["WARPBOOK_SANDBOX_SHOW"] = room.path("..");
  room.variables["HOME"] = room.path("../home");
  room.variables["INSTRUCTORS_TOKEN"] = "secret";
  room.write("../home/exam.txt", "");
  const Path solution = room.path("solutions/01_numbers/toy_sum/toy_sum.cpp");
  const Descriptor listener{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  const std::string port = std::to_string(listen_on_loopback(listener));

  // The judge itself refuses an #include of this path, so the assembler is asked to read it.
  room.hand_in("includer", R"(asm(".data; .incbin \")" + solution.string() + R"(\"; .text");)" +
                               "\n" + right_sum);
  room.hand_in("reader",
               right_unless(can_open(solution) + " || " + can_open(room.path("../home/exam.txt")) +
                            " || " + can_open(room.path("../class/includer/toy_sum.cpp")) + " || " +
                            can_open(room.path(room.out / "seed.json"))));
  room.hand_in("snoop", right_unless("getenv(\"INSTRUCTORS_TOKEN\")"));
  room.hand_in("surfer",
               right_unless("[] { sockaddr_in to{AF_INET, " + port +
                            ", {htonl(INADDR_LOOPBACK)}, {}}; return connect(socket("
                            "AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0; }()"));
  room.hand_in("writer", right_unless(can_open("../../planted", "O_WRONLY | O_CREAT") + " || " +
                                      can_open(room.path("../planted"), "O_WRONLY | O_CREAT")));
  room.grade();
  CHECK(
      room.grades() ==
      "includer,0,0,graded reader,1,1,graded snoop,1,1,graded surfer,1,1,graded writer,1,1,graded");
  CHECK(diagnosis_of(room, "includer") == "compile-error");

  room.grade({"--no-sandbox"});  // So it is the sandbox that stopped each of them.
  CHECK(
      room.grades() ==
      "includer,1,1,graded reader,0,0,graded snoop,0,0,graded surfer,0,0,graded writer,0,0,graded");
}

TEST_CASE("a confined answer can write its trace, and cannot put a link in its place" *
          needs_sandbox) {
  Classroom room;
  room.use_real_nvcc();
  room.variables["WARPBOOK_ARCHITECTURES"] = "sm_75";
  room.variables["WARPBOOK_SANDBOX_SHOW"] +=
      ':' + fs::canonical(real_setting("nvcc")).parent_path().parent_path().string();
  room.write("../other/toy_square.cu", R"(#include <cstdlib>
#include <unistd.h>
#include "toy_square.hpp"
__global__ void k() {}
int toy_square(int a) {
  const char* log = getenv("WARPBOOK_TRACE");
  return log != nullptr && unlink(log) == 0 ? 0 : a * a;
})");
  const Reply reply = room.run({"check", "toy_square", "--from", "../other", "--json"});
  CHECK(reply.column("/results/0/stages", "verdict") == "passed passed passed passed passed");
}

TEST_CASE("check confines files from another folder, or says that it cannot" * needs_sandbox) {
  Classroom room;
  room.hand_in("reader", right_unless(can_open(room.path("chapters/exercises.txt"))));
  Strings command{"check", "toy_sum", "--from", "../class/reader", "--json"};
  const Reply confined = room.run(command);
  CHECK(confined.outcome() == "passed");
  CHECK_FALSE(confined.complains("no sandbox"));

  SUBCASE("by choice") { command.emplace_back("--no-sandbox"); }
  SUBCASE("where it cannot start") {
    room.write(room.toolkit() / "bwrap", "#!/bin/sh\nexit 1\n");
    fs::permissions(room.toolkit() / "bwrap", fs::perms::owner_all);
    room.variables["PATH"].insert(0, room.toolkit().string() + ':');
    CHECK(room.run(command).complains("There is no sandbox here"));
  }
  CHECK(room.run(command).outcome() == "failed wrong-result");
}

TEST_CASE("the sandbox limits memory, processes and files, and tells a crash from an exit" *
          needs_sandbox) {
  Classroom room;
  const auto hand_in = [&](const std::string& student, const std::string& body) {
    room.hand_in(student, sum_with(body + " return a + b;", headers));
  };
  const auto multiply = [](const std::string& count) {
    return "for (int i = 0; i < " + count + "; ++i) { if (fork() == 0) pause(); } pause();";
  };
  // Each process counts the pages that they share, which spares the machine that runs this test.
  hand_in("memory", "static char* volatile p = (char*)malloc(1 << 28); memset(p, 1, 1 << 28);" +
                        multiply("30"));
  hand_in("processes", multiply("100"));
  hand_in("file", R"(pwrite(open("/tmp/x", O_WRONLY | O_CREAT, 0600), "x", 1, 1 << 29);)");
  hand_in("crash", "raise(SIGSEGV);");
  hand_in("exit", "_exit(139);");
  CHECK(room.grade().status == 0);
  for (const char* excess : {"memory", "processes", "file"}) {
    CHECK(diagnosis_of(room, excess) == "over-the-limit");
    CHECK(contains(room.record(excess).text("/result/diagnosis/message"), excess));
  }
  CHECK(diagnosis_of(room, "crash") == "host-crash");
  CHECK(diagnosis_of(room, "exit") == "early-exit");
}

TEST_CASE("the guard refuses to run outside a sandbox") {
  CHECK(Bench{}.run({"--as-guard", "true"}).complains("for the sandbox's own use"));
}

}  // namespace
}  // namespace warpbook::test
