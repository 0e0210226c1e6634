// What a machine cannot do is never a pass, and never the fault of the answer.
#include "bench.hpp"

namespace warpbook::test {
namespace {

void expect_not_run(Bench& bench, const std::string& stages, const std::string& reason) {
  const Reply reply = bench.check();
  CHECK(reply.status == 3);
  CHECK(reply.outcome() == "not_run");
  CHECK(reply.column("/results/0/stages", "verdict") == stages);
  CHECK(reply.reason_has(reason));
}

TEST_CASE("with no GPU, the stages that can run do, and the rest is not run" * needs_toolkit) {
  Bench bench;
  bench.remove_gpu();
  bench.solve("toy_sum");
  expect_not_run(bench, "passed passed not_run not_run", "This machine has no NVIDIA GPU.");

  const Reply text = bench.run({});
  CHECK(text.status == 3);
  CHECK(text.says("NOT RUN toy_sum"));
  CHECK(text.says("Passed: compile, inspect. Not run: run, sanitize. This is not a pass."));
  CHECK(text.says("a cluster's (set WARPBOOK_LAUNCHER='srun --gres=gpu:1'), a rented one"));
  CHECK(bench.run({"list", "--json"}).json("/exercises/0/done") == "false");

  const Reply tap = bench.run({"check", "toy_sum", "--tap"});
  CHECK(tap.status == 0);
  CHECK(tap.out.starts_with("1..1\nok 1 - toy_sum # SKIP This machine has no NVIDIA GPU."));
}

TEST_CASE("a GPU that changes or goes between two checks is noticed" * needs_toolkit) {
  Bench bench;
  bench.solve("toy_sum");
  CHECK(bench.check("toy_sum").status == 0);
  bench.variables["MOCK_CAPABILITY"] = "90";
  CHECK(bench.check("toy_sum").status == 0);
  bench.remove_gpu();
  expect_not_run(bench, "passed passed not_run not_run", "This machine has no NVIDIA GPU.");
}

TEST_CASE("with no GPU, a compile error still fails, and outweighs not_run" * needs_toolkit) {
  Bench bench;
  bench.remove_gpu();
  bench.write(sum_answer, sum_with("return a + c;"));
  const Reply reply = bench.check("01_numbers");
  CHECK(reply.status == 1);
  CHECK(reply.outcome() == "failed compile-error");
  CHECK(reply.column("/results", "verdict") == "failed not_run");
}

TEST_CASE("with no GPU, the real nvcc and the inspect stage find an unset value" * needs_toolkit) {
  Bench bench;
  bench.remove_gpu();
  bench.settings["nvcc"] = real_setting("nvcc");
  bench.variables["WARPBOOK_ARCHITECTURES"] = "sm_75";
  bench.write(square_answer, R"(#include "toy_square.hpp"
__global__ void square(int* out, int a) {
  int sum;
  for (int i = 0; i < a; ++i) sum += a;
  *out = sum;
}
int toy_square(int a) { square<<<1, 1>>>(nullptr, a); return 0; }
)");
  const Reply reply = bench.check("toy_square");
  CHECK(reply.status == 1);
  CHECK(reply.outcome() == "failed uninitialized-value");
  CHECK(reply.json("/results/0/diagnosis/line") == "4");
  CHECK(reply.column("/results/0/stages", "verdict") == "passed failed not_run not_run not_run");
}

TEST_CASE("without a sanitizer a right answer is not run, and a wrong one fails" * needs_toolkit) {
  Bench bench;
  std::string reason;
  SUBCASE("since it is missing") {
    bench.remove(bench.toolkit() / "compute-sanitizer");
    reason = "compute-sanitizer was not found";
  }
  SUBCASE("since it refuses the GPU") {
    reason = bench.variables["MOCK_SANITIZER_REFUSAL"] = "Error: Device not supported";
  }
  CHECK(bench.check().outcome() == "failed wrong-result");
  bench.solve("toy_sum");
  expect_not_run(bench, "passed passed passed not_run", reason);
}

TEST_CASE("a sanitizer that does nothing and exits with 0 gives no pass" * needs_toolkit) {
  Bench bench;
  bench.solve("toy_sum");
  bench.edit(bench.toolkit() / "compute-sanitizer", "tool=memcheck", "exit 0");
  fs::permissions(bench.toolkit() / "compute-sanitizer", fs::perms::owner_all);
  expect_not_run(bench, "passed passed passed not_run", "does not work here");
}

TEST_CASE("a probe that fails is not blamed on the answer" * needs_toolkit) {
  Bench bench;
  bench.variables["MOCK_PROBE_ERROR"] = "cudaErrorDevicesUnavailable: device is busy";
  expect_not_run(bench, "passed passed not_run not_run", "device is busy");
  bench.variables["MOCK_PROBE_ERROR"] = "cudaErrorInsufficientDriver: driver is insufficient";
  bench.variables["MOCK_DRIVER"] = "12040";
  expect_not_run(bench, "passed passed not_run not_run", "Update the NVIDIA driver");
}

TEST_CASE("a refused host compiler is not blamed on the answer") {
  Bench bench;
  bench.variables["MOCK_NVCC_ERROR"] = "host_config.h:143:2: error: unsupported GNU version!";
  const Reply reply = bench.check("toy_square");
  CHECK(reply.status == 3);
  CHECK(reply.outcome() == "not_run");
  CHECK(reply.reason_has("nvcc refuses the host compiler"));
}

TEST_CASE("with no toolkit, nothing is run and the fix is named") {
  Bench bench;
  bench.settings["nvcc"] = "";
  expect_not_run(bench, "not_run", "Install CUDA 12 or 13");
}

TEST_CASE("a work folder that cannot be made is an error that names it") {
  Bench bench;
  bench.write("../work folder", "a file in its place");
  for (const Strings& options : {Strings{}, Strings{"--from", "solutions"}}) {
    Strings arguments{"check", "toy_sum", "--json"};
    append(arguments, options);
    const Reply reply = bench.run(arguments);
    CHECK(reply.status == 2);
    CHECK(reply.outcome() == "error");
    CHECK(reply.reason_has("work folder"));
  }
}

}  // namespace
}  // namespace warpbook::test
