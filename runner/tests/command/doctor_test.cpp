// Each finding of `warpbook doctor`, with its fix.
#include "bench.hpp"

namespace warpbook::test {
namespace {

struct Problem {
  std::string id;
  std::string message;
  std::string fix;
  bool blocks = true;
};

// The machine has this problem and no other, in the text and in the JSON.
void expect_problem(Bench& bench, const Problem& problem) {
  const Reply text = bench.run({"doctor"});
  CHECK(text.status == (problem.blocks ? 3 : 0));
  CHECK(text.says(problem.blocks ? "PROBLEM" : "warning"));
  CHECK(text.says(problem.id));
  CHECK(text.says(problem.blocks ? "no answer can pass yet" : "Every stage can run"));
  CHECK(text.says(problem.message));
  CHECK(text.says(problem.fix));

  const Reply json = bench.run({"doctor", "--json"});
  CHECK(json.status == text.status);
  CHECK(json.json("/ready") == (problem.blocks ? "false" : "true"));
  CHECK(json.column("/findings", "id") == problem.id);
  CHECK(contains(json.column("/findings", "message"), problem.message));
  CHECK(contains(json.column("/findings", "fix"), problem.fix));
}

void use_real_device_query(Bench& bench) {
  bench.settings["device_query"] = real_setting("device_query");
  // Through a link, since a colon in the build folder's path would split the variable.
  fs::create_directory_symlink(runner_folder() / "tests/command/mocks", bench.path("../driver"));
  std::string& folders = bench.variables["LD_LIBRARY_PATH"];
  folders = bench.path("../driver").string() + (folders.empty() ? "" : ":" + folders);
}

TEST_CASE("doctor finds nothing wrong with a healthy machine") {
  Bench bench;
  const Reply text = bench.run({"doctor"});
  CHECK(text.status == 0);
  CHECK(text.says("Mock GPU, sm_86, 16384 MiB, driver for CUDA 13.0"));
  CHECK(text.says("a kernel ran on the GPU"));
  CHECK(text.says("Every stage can run on this machine."));

  const Reply json = bench.run({"doctor", "--json"});
  CHECK(json.status == 0);
  CHECK(json.json("/format") == "1");
  CHECK(json.json("/ready") == "true");
  CHECK(json.column("/findings", "subject") == "toolkit compiler gpu architecture probe sanitizer");
  CHECK(json.column("/findings", "id").empty());
}

TEST_CASE("doctor says how to get a GPU where there is none") {
  Bench bench;
  bench.plug_in("0x8086", "0x030000");  // Another maker's graphics.
  bench.plug_in("0x10de", "0x040300");  // NVIDIA's, but for sound.
  SUBCASE("and no driver") { bench.remove_gpu(); }
  SUBCASE("but a driver") { bench.variables["MOCK_STATUS"] = "100"; }
  SUBCASE("but the toolkit's stub of a driver") { bench.variables["MOCK_STATUS"] = "34"; }
  expect_problem(bench, {"no-gpu", "This machine has no NVIDIA GPU.", "srun --gres=gpu:1"});
}

TEST_CASE("doctor names CUDA_VISIBLE_DEVICES when that hides the GPU") {
  Bench bench;
  bench.plug_in("0x10de", "0x030200");
  bench.variables["MOCK_STATUS"] = "100";
  bench.variables["CUDA_VISIBLE_DEVICES"] = "7";
  expect_problem(bench, {"no-gpu", "CUDA_VISIBLE_DEVICES is \"7\"", "Unset it"});
}

TEST_CASE("doctor tells a GPU without a driver from no GPU") {
  Bench bench;
  bench.remove_gpu();
  bench.plug_in("0x10de", "0x030200");
  expect_problem(bench, {"no-driver", "There is an NVIDIA GPU, but no driver",
                         "Install your distribution's NVIDIA driver"});
}

TEST_CASE("doctor asks for a restart when the driver's parts differ") {
  Bench bench;
  bench.variables["MOCK_STATUS"] = "803";
  expect_problem(bench, {"broken-driver", "error 803", "as after an update. Restart"});
}

TEST_CASE("doctor finds a driver that is older than the toolkit") {
  Bench bench;
  bench.variables["MOCK_DRIVER"] = "12040";
  bench.variables["MOCK_PROBE_ERROR"] = "cudaErrorInsufficientDriver: driver is insufficient";
  expect_problem(bench, {"old-driver", "CUDA 12.4, which is older than the toolkit's 13.0",
                         "Update the NVIDIA driver, or use a toolkit no newer than 12.4"});
}

TEST_CASE("doctor accepts an older driver on which the probe runs") {
  Bench bench;
  bench.variables["MOCK_RELEASE"] = "12.9";
  bench.variables["MOCK_DRIVER"] = "12020";
  CHECK(bench.run({"doctor"}).status == 0);
}

TEST_CASE("doctor finds a GPU that is too old to build for") {
  Bench bench;
  bench.variables["MOCK_CAPABILITY"] = "61";
  expect_problem(bench, {"unsupported-architecture",
                         "This GPU is sm_61, and the oldest that can be built for is sm_75.",
                         "RTX 20 series on"});
}

TEST_CASE("doctor only warns of a GPU that is newer than the toolkit, since PTX runs on it") {
  Bench bench;
  bench.variables["MOCK_CAPABILITY"] = "120";
  expect_problem(bench, {"unsupported-architecture", "cannot build for this GPU's sm_120",
                         "Install a newer CUDA Toolkit.", false});
}

TEST_CASE("doctor finds that the chosen architectures do not run on the GPU") {
  Bench bench;
  bench.variables["WARPBOOK_ARCHITECTURES"] = "sm_90";
  bench.variables["MOCK_PROBE_ERROR"] = "cudaErrorNoKernelImageForDevice: no kernel image";
  expect_problem(bench, {"unsupported-architecture", "does not run on this GPU's sm_86",
                         "Unset WARPBOOK_ARCHITECTURES"});
}

TEST_CASE("doctor quotes any other failure of the probe") {
  Bench bench;
  bench.variables["MOCK_PROBE_ERROR"] = "cudaErrorMemoryAllocation: out of memory";
  expect_problem(bench, {"probe-failed", "out of memory", "Look in nvidia-smi"});
}

TEST_CASE("doctor finds a host compiler that nvcc refuses") {
  Bench bench;
  bench.variables["MOCK_NVCC_ERROR"] =
      "host_config.h:143:2: error: #error -- unsupported GNU version! gcc versions later than 13 "
      "are not supported!";
  expect_problem(bench, {"host-compiler-refused", "gcc versions later than 13", "CXX=g++-12"});
}

TEST_CASE("doctor finds a toolkit that cannot build the probe") {
  Bench bench;
  bench.variables["MOCK_NVCC_ERROR"] = "fatal error: cuda_runtime.h: No such file or directory";
  expect_problem(bench, {"broken-toolkit", "cuda_runtime.h", "reinstall the CUDA Toolkit"});
}

TEST_CASE("doctor finds a missing sanitizer") {
  Bench bench;
  bench.remove(bench.toolkit() / "compute-sanitizer");
  expect_problem(bench, {"no-sanitizer", "compute-sanitizer was not found", "cuda-sanitizer-api"});
}

TEST_CASE("doctor finds a sanitizer that refuses the GPU") {
  Bench bench;
  bench.variables["MOCK_SANITIZER_REFUSAL"] = "Error: Device not supported";
  expect_problem(bench, {"sanitizer-refused", "Device not supported", "as new as the driver"});
}

TEST_CASE("doctor finds that there is no toolkit") {
  Bench bench;
  SUBCASE("since none was found for the build") {
    bench.settings["nvcc"] = "";
    bench.variables["PATH"] += ":" + bench.toolkit().string();
  }
  SUBCASE("since it was removed after the build") { bench.remove(bench.toolkit() / "nvcc"); }
  expect_problem(bench, {"no-toolkit", "No working CUDA Toolkit", "Install CUDA 12 or 13"});
}

TEST_CASE("doctor finds a toolkit that is too old") {
  Bench bench;
  bench.variables["MOCK_RELEASE"] = "11.8";
  expect_problem(bench, {"no-toolkit", "CUDA 11.8 is too old.", "Install CUDA 12 or 13"});
}

TEST_CASE("doctor shows all of a machine's problems at once") {
  Bench bench;
  bench.remove_gpu();
  bench.settings["nvcc"] = "";
  CHECK(bench.run({"doctor", "--json"}).column("/findings", "id") ==
        "no-toolkit no-gpu no-sanitizer");
}

TEST_CASE("a device query that was never built is not blamed on the driver") {
  Bench bench;
  bench.remove(bench.toolkit() / "device_query");
  const Reply reply = bench.run({"doctor"});
  CHECK(reply.status == 2);
  CHECK(reply.complains("device_query could not be started"));
}

TEST_CASE("the real device query reads the GPU from the driver's library") {
  Bench bench;
  use_real_device_query(bench);
  const Reply reply = bench.run({"doctor"});
  CHECK(reply.status == 0);
  CHECK(reply.says("Library GPU 9000, sm_89, 24576 MiB, driver for CUDA 13.1"));
  CHECK(reply.says("the toolkit builds for sm_86"));
}

TEST_CASE("the real device query stays when it is asked to, if the driver starts") {
  Bench bench;
  use_real_device_query(bench);
  Command stay{{real_setting("device_query"), "--stay"}, {}, bench.variables, Seconds{1}};
  CHECK(run(stay).ending == Ending::timed_out);
  stay.environment["MOCK_STATUS"] = "100";
  stay.time_limit = Seconds{60};
  CHECK(run(stay).succeeded());
}

TEST_CASE("the real device query passes on that the driver sees no GPU") {
  Bench bench;
  use_real_device_query(bench);
  bench.variables["MOCK_STATUS"] = "100";
  expect_problem(bench, {"no-gpu", "This machine has no NVIDIA GPU.", "srun --gres=gpu:1"});
}

TEST_CASE("a driver that crashes takes only the device query with it") {
  Bench bench;
  use_real_device_query(bench);
  bench.variables["MOCK_STATUS"] = "crash";
  expect_problem(bench, {"broken-driver", "does not start", "reinstall the driver"});
}

}  // namespace
}  // namespace warpbook::test
