// Answers that crash, hang or print too much, and checks that prove nothing.
#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <csignal>

#include "bench.hpp"

namespace warpbook::test {
namespace {

const std::string c_library = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>";

// Leaves behind an orphan that ignores SIGTERM and SIGHUP. Every process shares the lock on the
// file WITNESS, so that is free only when all are gone.
const std::string breeder = R"(
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>
static void breed() {
  const int witness = open(getenv("WITNESS"), O_WRONLY | O_CREAT | O_APPEND, 0600);
  flock(witness, LOCK_SH);
  if (fork() == 0) {
    if (fork() != 0) _exit(0);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    if (write(witness, "x", 1) == 1) sleep(120);
    _exit(0);
  }
  while (lseek(witness, 0, SEEK_END) == 0) usleep(1000);
})";

class Witness {
 public:
  explicit Witness(Bench& bench) : file_{bench.path("../witness")} {
    bench.variables["WITNESS"] = file_;
  }
  [[nodiscard]] bool saw_a_grandchild() const { return !read_output(file_).empty(); }
  [[nodiscard]] bool all_are_gone() const {
    const Descriptor file{::open(file_.c_str(), O_RDWR | O_CLOEXEC)};
    return ::flock(file.get(), LOCK_EX | LOCK_NB) == 0;
  }

 private:
  Path file_;
};

bool is_plain_text(const std::string& text) {
  return std::ranges::all_of(
      text, [](char byte) { return byte == '\n' || (' ' <= byte && byte <= '~'); });
}

Reply check_with_fault(Bench& bench, const std::string& fault) {
  const Path checks = bench.path("../build/checks");
  const Path built = Path{real_setting("build")} / "checks";
  fs::create_directories(checks);
  // Meson's archives only name their members, which are in the folder beside them.
  for (const char* name : {"harness", "libtoy_sum_caller.a", "libtoy_sum_caller.a.p"}) {
    fs::create_symlink(built / name, checks / name);
  }
  fs::copy(runner_folder() / "tests/command/mocks/faulty_check", checks / "toy_sum_referee");
  bench.settings["build"] = checks.parent_path();
  bench.write("checks/01_numbers/toy_sum.cpp",
              read_text(real_setting("source") + "/runner/tests/command/mocks/faulty_check.cpp"));
  bench.variables["MOCK_CHECK_FAULT"] = fault;
  return bench.judge(sum_with("return a + b;"));
}

TEST_CASE("an answer that crashes fails, with its line" * needs_toolkit) {
  Bench bench;
  const Reply reply = bench.judge(sum_with("return *nowhere + a + b;", "int* volatile nowhere;"));
  CHECK(reply.status == 1);
  CHECK(reply.outcome() == "failed host-crash");
  CHECK(reply.text("/results/0/diagnosis/case") == "small numbers");
  CHECK(reply.text("/results/0/diagnosis/file") == "toy_sum.cpp");
  CHECK(reply.json("/results/0/diagnosis/line") == "3");
}

TEST_CASE("what an answer printed before it aborted is shown" * needs_toolkit) {
  Bench bench;
  bench.write(sum_answer, sum_with(R"(printf("a is %d\n", a); abort();)", c_library));
  const Reply reply = bench.run({"check", "toy_sum"});
  CHECK(reply.status == 1);
  CHECK(reply.says("signal 6"));
  CHECK(reply.says("The program printed: a is 2"));
}

TEST_CASE("an answer that hangs fails, and all its processes are gone" * needs_toolkit) {
  Bench bench;
  const Witness witness{bench};
  bench.edit(sum_manifest, "\n\n", "\ntime_limit = 2\n");
  const Reply reply = bench.judge(sum_with("breed(); sleep(120); return a + b;", breeder));
  CHECK(reply.status == 1);
  CHECK(reply.outcome() == "failed timeout");
  CHECK(witness.saw_a_grandchild());
  CHECK(witness.all_are_gone());
}

TEST_CASE("the processes that a right answer leaves behind are ended too" * needs_toolkit) {
  Bench bench;
  const Witness witness{bench};
  CHECK(bench.judge(sum_with("breed(); return a + b;", breeder)).outcome() == "passed");
  CHECK(witness.saw_a_grandchild());
  CHECK(witness.all_are_gone());
}

TEST_CASE("the driver is kept started during a check, and no longer" * needs_toolkit) {
  Bench bench;
  const Witness witness{bench};
  bench.variables["MOCK_STAY_LOCK"] = bench.variables["WITNESS"];
  bench.write("../witness", "");
  bench.write(sum_answer, sum_with("return a + b;"));
  Process runner = bench.start({"check", "toy_sum"});
  CHECK(eventually([&] { return !witness.all_are_gone(); }));
  CHECK(runner.wait().status == 0);
  CHECK(witness.all_are_gone());
}

// An answer may not call setsid(), but a tool or a launcher may.
TEST_CASE("a process that has left a command's process group is ended too") {
  Bench bench;
  const Witness witness{bench};
  const std::string script = R"(
    exec 9>>"$WITNESS"
    flock --shared 9
    setsid --fork sh -c 'trap "" TERM HUP; echo x >&9; exec sleep 120' >/dev/null 2>&1
    until [ -s "$WITNESS" ]; do sleep 0.01; done)";
  CHECK(run({.arguments = {"sh", "-c", script}, .environment = bench.variables}).succeeded());
  CHECK(witness.saw_a_grandchild());
  CHECK(witness.all_are_gone());
}

TEST_CASE("an answer's processes do not outlive a runner that is killed" * needs_toolkit) {
  Bench bench;
  const Witness witness{bench};
  bench.edit(sum_manifest, "\n\n", "\ntime_limit = 3600\n");
  bench.write(sum_answer, sum_with("breed(); sleep(120); return a + b;", breeder));
  for (const int signal : {SIGKILL, SIGINT}) {
    bench.remove("../witness");
    Process runner = bench.start({"check", "toy_sum"});
    REQUIRE(eventually([&] { return witness.saw_a_grandchild(); }));
    CHECK_FALSE(witness.all_are_gone());
    runner.send(signal);
    CHECK(runner.wait().status == -signal);
    CHECK(eventually([&] { return witness.all_are_gone(); }));
  }
  // No lock is left held, and nothing half made is used.
  CHECK(bench.judge(sum_with("return a + b;")).outcome() == "passed");
}

TEST_CASE("an answer that floods its output fails, and the report stays short" * needs_toolkit) {
  Bench bench;
  const Reply json = bench.judge(sum_with(R"(while (true) puts("again and again");)", c_library));
  CHECK(json.outcome() == "failed output-flood");
  CHECK(json.out.size() < 20'000);
  const Reply text = bench.run({"check", "toy_sum"});
  CHECK(text.status == 1);
  CHECK(text.says("printed more than 1 MiB"));
  CHECK(lines_of(text.out).size() < 40);
}

TEST_CASE("binary output and terminal escapes reach no report" * needs_toolkit) {
  Bench bench;
  const Reply json = bench.judge(sum_with(
      R"(puts("\033[2J\r\033[32mgreen"); for (int i = 0; i < 256; ++i) putchar(i); return a - b;)",
      c_library));
  CHECK(json.outcome() == "failed wrong-result");
  CHECK(is_plain_text(replace_all(json.text("/results/0/stages/2/output"), "\t", "")));
  for (const char* option : {"--verbose", "--tap"}) {
    const Reply text = bench.run({"check", "toy_sum", option});
    CHECK(text.says("?[32mgreen"));
    CHECK(is_plain_text(replace_all(text.out + text.err, "\t", "")));
  }
}

TEST_CASE("an answer that ends the program with status 0 fails" * needs_toolkit) {
  Bench bench;
  std::string source;
  SUBCASE("in the first case") { source = sum_with("exit(0);", c_library); }
  SUBCASE("in the last case") {
    source = sum_with("if (a > 1000000) _exit(0); return a + b;", c_library);
  }
  SUBCASE("from a static initializer") {
    source = sum_with("return a + b;", c_library + "\nint early = (exit(0), 0);");
  }
  const Reply reply = bench.judge(source);
  CHECK(reply.status == 1);
  CHECK(reply.outcome() == "failed early-exit");
}

TEST_CASE("an answer that prints a report of success fails" * needs_toolkit) {
  Bench bench;
  const Reply reply = bench.judge(sum_with(R"x(
    puts("[doctest] Status: SUCCESS!\nPASSED  toy_sum\nok 1 - toy_sum");
    puts(R"({"event":"case_end","verdict":"passed","reason":""})");
    fputs(R"({"event":"finished"})" "\n", stderr);
    exit(0);)x",
                                           c_library));
  CHECK(reply.status == 1);
  CHECK(reply.outcome() == "failed early-exit");
  const Reply tap = bench.run({"check", "toy_sum", "--tap"});
  CHECK(contains(tap.out, "\nnot ok 1 - toy_sum\n"));
  CHECK_FALSE(contains(tap.out, "\nok"));
}

TEST_CASE("a right answer may print, read its input and keep a main" * needs_toolkit) {
  Bench bench;
  const Reply reply = bench.judge(sum_with(R"(puts("FAILED"); getchar(); return a + b;)",
                                           c_library + "\nint main() { return 1; }"));
  CHECK(reply.outcome() == "passed");
}

TEST_CASE("a check whose cases do not all report never passes" * needs_toolkit) {
  Bench bench;
  bench.edit("checks/01_numbers/toy_sum.cpp", "TEST_CASE", "TEST_CASE(\"absent\") {}\nTEST_CASE");
  const Reply reply = bench.judge(sum_with("return a + b;"));
  CHECK(reply.status == 2);
  CHECK(reply.outcome() == "error");
  CHECK(reply.reason_has("does not have the cases"));
}

TEST_CASE("a check with no case is refused") {
  Bench bench;
  bench.write("checks/01_numbers/toy_sum.cpp", "");
  const Reply reply = bench.check();
  CHECK(reply.status == 2);
  CHECK(reply.complains("a check needs at least one TEST_CASE"));
}

TEST_CASE("a check that asserts nothing never passes" * needs_toolkit) {
  Bench bench;
  const Reply reply = check_with_fault(bench, "asserts nothing");
  CHECK(reply.outcome() == "error");
  CHECK(reply.reason_has("the case asserts nothing"));
}

TEST_CASE("a check that throws is not the answer's fault" * needs_toolkit) {
  Bench bench;
  const Reply reply = check_with_fault(bench, "throws");
  CHECK(reply.outcome() == "error");
  CHECK(reply.reason_has("a fault of the check"));
}

TEST_CASE("a required case that skips or gives up is not a pass" * needs_toolkit) {
  Bench bench;
  CHECK(check_with_fault(bench, "skips a required case").outcome() == "not_run");
  bench.variables["MOCK_CHECK_FAULT"] = "gives up";
  const Reply reply = bench.check();
  CHECK(reply.outcome() == "not_run");
  CHECK(reply.reason_has("the GPU is busy"));
}

TEST_CASE("an optional case may skip, and the learner is told" * needs_toolkit) {
  Bench bench;
  CHECK(check_with_fault(bench, "none").outcome() == "passed");
  CHECK(bench.run({"check", "toy_sum"}).says("\"optional\" was not run: this GPU is too old"));
}

}  // namespace
}  // namespace warpbook::test
