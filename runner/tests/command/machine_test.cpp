// Untidy machines: odd sanitizers, other locales and little memory.
#include "bench.hpp"

namespace warpbook::test {
namespace {

void write_script(const Bench& bench, const Path& file, const std::string& body) {
  bench.write(file, "#!/bin/sh\n" + body + '\n');
  fs::permissions(bench.path(file), fs::perms::owner_all);
}

// Shell text that a mock runs before it does its work.
void prepend(const Bench& bench, const Path& mock, const std::string& text) {
  write_script(bench, mock, text + '\n' + read_output(mock));
}

// `doctor` and `check` both say this, and a right answer does not pass.
void expect_unusable_sanitizer(Bench& bench, const std::string& words) {
  const Reply doctor = bench.run({"doctor"});
  CHECK(doctor.status == 3);
  CHECK(doctor.says(words));
  bench.solve("toy_sum");
  const Reply check = bench.check();
  CHECK(check.outcome() == "not_run");
  CHECK(check.reason_has(words));
}

void expect_working_sanitizer(Bench& bench) {
  CHECK(bench.run({"doctor"}).status == 0);
  bench.solve("toy_sum");
  CHECK(bench.check().outcome() == "passed");
}

constexpr const char* needs_injection_path = R"([ "$1" = --injection-path ] && [ -d "$2" ] || {
  printf '========= %s\n' COMPUTE-SANITIZER 'Unable to find injection library libsanitizer-collection.so'
  exit 13
})";

TEST_CASE("a sanitizer that misses a planted bug is not accepted" * needs_toolkit) {
  Bench bench;
  bench.variables["MOCK_SANITIZER_IS_BLIND"] = "1";
  expect_unusable_sanitizer(bench, "did not report a planted out-of-bounds write");
}

TEST_CASE("a sanitizer that cannot start is quoted" * needs_toolkit) {
  Bench bench;
  prepend(bench, bench.toolkit() / "compute-sanitizer", needs_injection_path);
  expect_unusable_sanitizer(bench, "Unable to find injection library libsanitizer-collection.so");
}

TEST_CASE("under WSL 2 the sanitizer's registry value is named" * needs_toolkit) {
  Bench bench;
  bench.variables["MOCK_SANITIZER_REFUSAL"] =
      "Error: Failed to initialize WDDM debugger interface.";
  expect_unusable_sanitizer(bench, "/v EnableInterface /t REG_DWORD /d 1");
}

TEST_CASE("Ubuntu's sanitizer is told where its libraries are" * needs_toolkit) {
  Bench bench;
  prepend(bench, bench.toolkit() / "compute-sanitizer", needs_injection_path);
  bench.write("../lib/nvidia-cuda-toolkit/compute-sanitizer/libsanitizer-collection.so", "");
  expect_working_sanitizer(bench);
}

TEST_CASE("another sanitizer takes the place of the toolkit's" * needs_toolkit) {
  Bench bench;
  fs::copy(bench.toolkit() / "compute-sanitizer", bench.path("../my sanitizer"));
  prepend(bench, bench.toolkit() / "compute-sanitizer", "exit 1");
  SUBCASE("from the set-up") { bench.settings["sanitizer"] = bench.path("../my sanitizer"); }
  SUBCASE("from WARPBOOK_SANITIZER") { bench.variables["WARPBOOK_SANITIZER"] = "../my sanitizer"; }
  SUBCASE("through a launcher too") {
    bench.variables["WARPBOOK_SANITIZER"] = "../my sanitizer";
    bench.variables["WARPBOOK_LAUNCHER"] = "env -u WARPBOOK_SANITIZER -C /";
  }
  expect_working_sanitizer(bench);
}

TEST_CASE("a WARPBOOK_SANITIZER that is no program is named" * needs_toolkit) {
  Bench bench;
  bench.variables["WARPBOOK_SANITIZER"] = bench.toolkit();
  expect_unusable_sanitizer(bench, "which is not a program");
}

TEST_CASE("tools do not group digits as the user's locale would" * needs_toolkit) {
  Bench bench;
  bench.variables["LC_ALL"] = "de_DE.UTF-8";
  prepend(bench, bench.toolkit() / "compute-sanitizer", R"([ "$LC_ALL" = C ] || mark=.
export MOCK_MEMCHECK_FINDING="Invalid __global__ write of size 4 bytes
    by thread (1${mark}023,0,0) in block (1,0,0)
    and is 1 bytes after the nearest allocation at 0x7f00 of size 4${mark}092 bytes")");
  bench.solve("toy_sum");
  CHECK(bench.run({"check", "toy_sum"})
            .says("Thread 1023 of block 1 writes 4 bytes just past the end of an allocation of "
                  "4092 bytes."));
}

void limit_cgroup(Bench& bench, const char* file, const char* value) {
  bench.variables["WARPBOOK_LIMITS_ROOT"] = bench.path("../root");
  bench.write("../root/proc/self/cgroup", "0::/\n");
  bench.write(Path{"../root/sys/fs/cgroup"} / file, value);
}

// The mock logs it if it runs at the same time as another one that is watched.
void watch_for_overlap(const Bench& bench, const std::string& mock) {
  prepend(bench, bench.toolkit() / mock, R"(if [ -z "$IS_WATCHED" ] && [ $# -gt 1 ]; then
  mkdir "$MOCK_LOG.busy" || echo overlap >>"$MOCK_LOG"
  sleep 0.2
  IS_WATCHED=1 "$0" "$@"
  status=$?
  rmdir "$MOCK_LOG.busy"
  exit $status
fi 2>/dev/null)");
}

TEST_CASE("a tight cgroup gets one compiler at a time" * needs_toolkit) {
  Bench bench;
  bench.settings["cxx"] = bench.toolkit() / "c++";
  watch_for_overlap(bench, "c++");
  SUBCASE("by its CPU quota") { limit_cgroup(bench, "cpu.max", "50000 100000\n"); }
  SUBCASE("by its memory, which sanitizers need too") {
    limit_cgroup(bench, "memory.max", "805306368\n");
    watch_for_overlap(bench, "compute-sanitizer");
  }
  bench.solve("toy_square");
  CHECK(bench.check("toy_square").outcome() == "passed");
  CHECK(bench.take_log("overlap").empty());
}

TEST_CASE("a tight cgroup gets one of Ninja's jobs at a time" * needs_toolkit) {
  Bench bench;
  limit_cgroup(bench, "memory.max", "805306368\n");
  write_script(bench, "../ninja", R"(echo "ninja $*" >>"$MOCK_LOG")");
  bench.settings["ninja"] = bench.path("../ninja");
  bench.settings["build"] = bench.path("../build");  // So as not to wait for a real build's lock.
  bench.check();
  CHECK(contains(join(bench.take_log("ninja"), ""), " -j 1 "));
}

TEST_CASE("a compiler that is killed for memory is never the answer's failure" * needs_toolkit) {
  for (const std::string death :
       {"echo \"nvcc error   : 'cicc' died due to signal 9 (Kill signal)\"; exit 9",
        "echo 'g++: fatal error: Killed signal terminated program cc1plus'; exit 1",
        "echo 'collect2: fatal error: ld terminated with signal 9 [Killed]'; exit 1",
        "echo Killed; exit 137", "kill -9 $$"}) {
    CAPTURE(death);
    Bench bench;
    bench.solve("toy_sum");
    bench.settings["cxx"] = bench.toolkit() / "c++";
    prepend(bench, bench.toolkit() / "c++",
            R"([ -z "$ALWAYS" ] && ! mkdir "$MOCK_LOG.killed" 2>/dev/null || { )" + death + "; }");
    bench.variables["ALWAYS"] = "1";
    const Reply reply = bench.check();
    CHECK(reply.outcome() == "error");
    CHECK(reply.reason_has("lack of memory"));
    bench.variables["ALWAYS"] = "";  // Killed only once, it is tried again.
    CHECK(bench.check().outcome() == "passed");
  }
}

}  // namespace
}  // namespace warpbook::test
