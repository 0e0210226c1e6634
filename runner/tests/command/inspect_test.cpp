// The inspect stage and the rewritten runs, with the real nvcc and a made-up GPU.
#include "bench.hpp"
#include "platform/process.hpp"

namespace warpbook::test {
namespace {

constexpr const char* clean_kernel = "__global__ void k(int* p) { *p = 1; }\n";
constexpr const char* unset_sum =
    "__global__ void k(int* p) { int sum; for (int i = 0; i < *p; ++i) sum += i; *p = sum; }\n";
constexpr const char* local_array =
    "__global__ void k(int* p) { int a[64]{}; for (int i = 0; i < *p; ++i) ++a[p[i]]; *p = a[*p]; "
    "}\n";
constexpr const char* no_local_memory = "[inspect]\nno_local_memory = true\n";

class InspectBench : public Bench {
 public:
  explicit InspectBench(const std::string& rules = "") {
    use_real_nvcc();
    variables["WARPBOOK_ARCHITECTURES"] = "sm_75";
    const Path manifest = Path{square_answer}.replace_filename("exercise.toml");
    write(manifest, read_text(path(manifest)) + rules);
  }

  // The rules of one of the workbook's own exercises.
  static std::string rules_of(const Path& exercise) {
    const std::string text =
        read_text(Path{real_setting("source")} / "chapters" / exercise / "exercise.toml");
    return text.substr(text.rfind('\n', text.find("[inspect")));
  }

  // Runs `action`, a line of shell, in place of the tool whenever that is given `option`. The real
  // tool is "$tool".
  void intercept_tool(const std::string& setting, const std::string& option,
                      const std::string& action) {
    write(toolkit() / "broken", "#!/bin/sh\ntool='" + settings[setting] +
                                    "'\ncase \" $* \" in *' " + option + "'*) " + action +
                                    "; exit;; esac\nexec \"$tool\" \"$@\"\n");
    fs::permissions(toolkit() / "broken", fs::perms::owner_all);
    settings[setting] = toolkit() / "broken";
  }

  void break_tool(const std::string& setting, const std::string& option) {
    intercept_tool(setting, option + ' ', "echo 'fatal: out of order'; false");
  }

  // The check never passes a negative number, so nothing needs a GPU.
  Reply answer(const std::string& code, const std::string& launch = "k<<<1, 1>>>(nullptr);",
               const std::string& result = "a * a") {
    write(square_answer, "#include <cstdio>\n#include <cstdlib>\n#include \"toy_square.hpp\"\n" +
                             code + "\nint toy_square(int a) { if (a < 0) { " + launch +
                             " } return " + result + "; }\n");
    return check("toy_square");
  }
};

std::string stage_verdicts(const Reply& reply) {
  return reply.column("/results/0/stages", "verdict");
}

TEST_CASE("an inspection that cannot be made is not run, and the other stages are" *
          needs_toolkit) {
  InspectBench bench{"[[inspect.require]]\ndevice_symbol = '^slot'\nmessage = 'Call it.'\n"};
  std::string trace = "passed";
  SUBCASE("without the -G build") {
    bench.break_tool("nvcc", "-G");
    trace = "not_run";
  }
  SUBCASE("without nm") { bench.break_tool("nm", "-C"); }
  const Reply reply = bench.answer(unset_sum);
  CHECK(reply.outcome() == "not_run");
  CHECK(reply.reason_has("fatal: out of order"));
  CHECK(stage_verdicts(reply) == "passed not_run passed passed " + trace);
}

TEST_CASE("a trace that may have missed something is not run" * needs_toolkit) {
  InspectBench bench;
  Strings command{"check", "toy_square"};
  bench.answer(clean_kernel);
  SUBCASE("without the list of the answer's calls") { bench.break_tool("nm", "--undefined-only"); }
  SUBCASE("without the build that counts") {
    command = {"trace", "toy_square", "--out", "page.html"};
    bench.break_tool("nvcc", "-Xptxas=-v -Xptxas=-maxrregcount=64");
  }
  const Reply reply = bench.run(command);
  CHECK(reply.status == 3);
  CHECK(reply.says("out of order"));
}

TEST_CASE("the smaller program loads the tracer, and traces as the whole one does" *
          needs_toolkit) {
  InspectBench bench;
  bench.answer(clean_kernel);
  bench.program = "warpbook-learn";
  CHECK(bench.run({"check", "toy_square"}).status == 0);
  bench.break_tool("nm", "--undefined-only");
  const Reply reply = bench.run({"check", "toy_square"});
  CHECK(reply.status == 3);
  CHECK(reply.says("out of order"));
  CHECK_FALSE(reply.complains("Building the other commands"));
}

TEST_CASE("a device call across files is found, also in a build for PTX alone" * needs_toolkit) {
  InspectBench bench;
  bench.variables["WARPBOOK_ARCHITECTURES"] = "compute_75";
  const Path manifest = Path{square_answer}.replace_filename("exercise.toml");
  bench.write(manifest,
              replace_all(read_text(bench.path(manifest)), "files = [", "files = [\"other.cu\", "));
  bench.write(Path{square_answer}.replace_filename("other.cu"),
              "__device__ int one() { return 1; }");
  const Reply reply =
      bench.answer("__device__ int one(); __global__ void k(int* p) { *p = one(); }");
  CHECK(reply.outcome() == "failed device-call-across-files");
}

TEST_CASE("PTX that was cut short is no pass" * needs_toolkit) {
  InspectBench bench;
  // In the list of steps, a command that leaves an empty file takes the place of cicc.
  bench.intercept_tool(
      "nvcc", "-G ",
      R"("$tool" "$@" 2>&1 | sed '/cicc"* /s/^#$ .* \([^ ]* -o \)/#$ true \1\/dev\/null >/')");
  const Reply reply = bench.answer(unset_sum);
  CHECK(reply.outcome() == "not_run");
  CHECK(reply.reason_has("PTX that nvcc made of the answer could not be read"));
}

TEST_CASE("a list of nvcc's steps that cannot be read is no fault of the answer" * needs_toolkit) {
  InspectBench bench;
  bench.intercept_tool("nvcc", "--dryrun ", "true");
  CHECK(bench.answer(clean_kernel).outcome() == "error");
}

TEST_CASE("a rule on local memory is not run without ptxas's report" * needs_toolkit) {
  InspectBench bench{no_local_memory};
  bench.intercept_tool("nvcc", "-Xptxas",
                       R"("$tool" "$@" 2>&1 | sed '/^ptxas/d; /^#$ ptxas/s/ -v / /')");
  const Reply reply = bench.answer(local_array);
  CHECK(reply.outcome() == "not_run");
  CHECK(reply.reason_has("ptxas gave no report"));
}

TEST_CASE("a fault still leads when another analysis cannot be made" * needs_toolkit) {
  InspectBench bench{no_local_memory};
  bench.break_tool("nvcc", "-G");
  CHECK(bench.answer(local_array).outcome() == "failed local-memory");
}

TEST_CASE("the -G build has the same code as the release build" * needs_toolkit) {
  CHECK(InspectBench{}
            .answer(std::string{"#ifdef __CUDACC_DEBUG__\n#error no\n#endif\n"} + unset_sum)
            .outcome() == "failed uninitialized-value");
}

TEST_CASE("a rewritten build that cannot be made or run is no pass" * needs_toolkit) {
  InspectBench bench;
  SUBCASE("where it can, the answer passes") {
    CHECK(bench.answer(local_array).outcome() == "passed");
  }
  SUBCASE("it does not build") {
    bench.break_tool("nvcc", "-Xptxas=-maxrregcount=64");
    const Reply reply = bench.answer(local_array);
    CHECK(stage_verdicts(reply) == "passed passed not_run passed not_run");
    CHECK(reply.reason_has("fatal: out of order"));
  }
  SUBCASE("it crashes with and without the junk") {
    const Reply reply =
        bench.answer(std::string{"#include <cerrno>\n#include <cstring>\n"} + local_array,
                     "k<<<1, 1>>>(nullptr);",
                     R"(strstr(program_invocation_name, "/release/") ? a * a : (abort(), 0))");
    CHECK(stage_verdicts(reply) == "passed passed not_run passed not_run");
    CHECK(reply.reason_has("The program crashed"));
  }
}

TEST_CASE("code that never runs breaks no rule" * needs_toolkit) {
  InspectBench bench{InspectBench::rules_of("07_local_arrays/sliding_window")};
  CHECK(bench
            .answer(R"(
__global__ void old(int* p) { __shared__ int s[9]; int a[64], sum; s[*p] = 1;
  for (int i = 0; i < 64; ++i) { a[p[i]] = i; sum += i; } *p = a[*p] + sum + s[p[1]]; }
void old_launcher() { old<<<1, 1>>>(nullptr); }
template <typename F> __global__ void each(int* p, F f) { int a[64]{}; while (*p) ++a[f(p++)]; *p = a[p[1]]; }
void other_launcher() { each<<<1, 1>>>(nullptr, [] __device__(int* p) { return *p; }); }
)" + std::string{clean_kernel})
            .outcome() == "passed");
}

TEST_CASE("a kernel that is never launched meets no requirement" * needs_toolkit) {
  InspectBench bench{InspectBench::rules_of("09_warps/warp_sum")};
  const Reply reply = bench.answer(
      std::string{"__global__ void spare(int* p) { *p = __shfl_sync(~0U, *p, 1); }\n"} +
      clean_kernel);
  CHECK(reply.outcome() == "failed required-technique");
  CHECK(reply.says("It is only in code that is never called or launched."));
}

TEST_CASE("a kernel counts however it is launched" * needs_toolkit) {
  InspectBench bench{no_local_memory};
  SUBCASE("from a global table") {
    CHECK(bench
              .answer(std::string{local_array} + "#include <vector>\nconst std::vector table{&k};",
                      "cudaLaunchKernel(table[0], 1, 1, nullptr);")
              .outcome() == "failed local-memory");
  }
  SUBCASE("with a __device__ lambda") {
    CHECK(bench
              .answer("template <typename F> __global__ void k(int* p, F f) { int a[64]{}; while "
                      "(*p) ++a[f(p++)]; *p = a[p[1]]; }",
                      "k<<<1, 1>>>(nullptr, [] __device__(int* p) { return *p; });")
              .outcome() == "failed local-memory");
  }
}

TEST_CASE("CUB is forbidden where it is used, and not where it is included" * needs_toolkit) {
  InspectBench bench{InspectBench::rules_of("09_warps/warp_sum")};
  const std::string start =
      "#include <cub/warp/warp_reduce.cuh>\n#include <cub/util_device.cuh>\n__global__ void k(int* "
      "p) { ";
  // This GPU runs no kernel, so the shuffle is there and never executed.
  const Reply included = bench.answer(start + "*p = __shfl_sync(~0U, *p, 1); }");
  CHECK(stage_verdicts(included) == "passed passed passed passed failed");
  CHECK(included.outcome() == "failed required-technique");
  CHECK(bench
            .answer(start + "__shared__ cub::WarpReduce<int>::TempStorage t; *p = "
                            "cub::WarpReduce<int>{t}.Sum(*p); }")
            .outcome() == "failed forbidden-technique");
}

TEST_CASE("a counter, a printf and an assembly temporary keep a window in registers" *
          needs_toolkit) {
  InspectBench bench{InspectBench::rules_of("07_local_arrays/sliding_window")};
  CHECK(bench
            .answer(R"(__device__ unsigned calls;
__global__ void k(long* p) {
  atomicAdd(&calls, 1);
  asm("{ .reg .b64 t; add.s64 t, %0, 1; mov.b64 %0, t; }" : "+l"(*p));
  if (*p == 7) printf("thread %u has %ld\n", threadIdx.x, p[1]);
})",
                    "void* at; cudaGetSymbolAddress(&at, calls); k<<<1, 1>>>(nullptr);")
            .outcome() == "passed");
}

TEST_CASE("a window outside registers is found wherever it is" * needs_toolkit) {
  InspectBench bench{InspectBench::rules_of("07_local_arrays/sliding_window")};
  const auto in_kernel = [](const std::string& code) {
    return "__global__ void k(int* p) { " + code + " }";
  };
  const std::string use = "for (int i = 0; i < *p; ++i) a[p[i]] = i; *p = a[*p];";
  CHECK(bench.answer(in_kernel("int* a = (int*)alloca(*p); " + use)).outcome() ==
        "failed local-memory");
  CHECK(bench.answer(in_kernel("int a[64]; printf(\"%d\", *p); " + use)).outcome() ==
        "failed local-memory");
  CHECK(bench.answer(in_kernel("int* a = (int*)malloc(*p); " + use)).outcome() ==
        "failed forbidden-technique");
  CHECK(bench.answer("__constant__ int w[12];" + in_kernel("*p = w[0] + w[1];")).outcome() ==
        "failed forbidden-technique");
  CHECK(bench
            .answer("__device__ int w[12];" + in_kernel("*p = 1;"),
                    "void* at; cudaGetSymbolAddress(&at, w); k<<<1, 1>>>((int*)at);")
            .outcome() == "failed forbidden-technique");
}

// With CUDA 13.0, ptxas gives the first of these 64 registers of the 255 that it may have.
TEST_CASE("a spill counts only if the kernel may have no more registers" * needs_toolkit) {
  InspectBench bench{no_local_memory};
  bench.remove_gpu();
  if (contains(warpbook::run({{real_setting("nvcc"), "--list-gpu-code"}}).output, "sm_120")) {
    bench.variables["MOCK_TARGETS"] = bench.variables["WARPBOOK_ARCHITECTURES"] = "sm_120";
  }
  const auto bounded = [&](const std::string& bounds) {
    return bench.answer("__global__ void " + bounds + R"( k(unsigned* p, int n, int m) {
  unsigned h[23] = {}, e[23] = {};
  for (int t = threadIdx.x; t < n; t += 32) {
    unsigned* q = p + (size_t)t * m; int len = p[t] / m;
    for (int j = 0; j < len; ++j) {
      unsigned v = __shfl_up_sync(~0U, h[22], 1) + q[j];
      for (int i = 0; i < 23; ++i) v = h[i] = __vmaxs2(__vadd2(h[i], e[i]), v), e[i] ^= v;
    }
    __syncthreads();
    p[t] = h[22] + e[0];
  }
})",
                        "k<<<1, 1>>>(nullptr, a, a);");
  };
  CHECK(stage_verdicts(bounded("__launch_bounds__(128)")) ==
        "passed passed not_run not_run not_run");
  CHECK(bounded("__maxnreg__(32)").outcome() == "failed register-spills");
}

}  // namespace
}  // namespace warpbook::test
