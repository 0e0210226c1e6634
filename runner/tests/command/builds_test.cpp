// Exercises that need more than one build or one process.
#include "bench.hpp"

namespace warpbook::test {
namespace {

const Path square_folder = square_answer.parent_path();

void write_square(const Bench& bench, const std::string& code) {
  bench.write(square_answer, "#include \"toy_square.hpp\"\n" + code + "\n");
}

TEST_CASE("a case that ruins the GPU has a process of its own, and no sanitizer" * needs_toolkit) {
  Bench bench;
  bench.edit("checks/01_numbers/toy_sum.cpp", "\"random numbers\"",
             "\"random numbers\" * ruins_gpu");
  // Right only if the process has made no call before the one with the random numbers.
  const Reply alone = bench.judge(
      sum_with("return calls++ > 0 && a < 2'000'000 ? 0 : a + b;", "static int calls = 0;"));
  CHECK(alone.outcome() == "passed");
  CHECK(alone.column("/results/0/stages/2/cases", "verdict") == "passed passed passed");
  CHECK(alone.column("/results/0/stages/3/cases", "name") == "small numbers");

  CHECK_FALSE(bench.take_log("compute-sanitizer").empty());
  const Reply wrong = bench.judge(sum_with("return a > 2 && a < 2'000'000 ? 0 : a + b;"));
  CHECK(wrong.outcome() == "failed wrong-result");
  CHECK(wrong.column("/results/0/stages/2/cases", "verdict") == "passed passed failed");
  CHECK(wrong.column("/results/0/stages", "verdict") == "passed passed failed not_run");
  CHECK(bench.take_log("compute-sanitizer").empty());
}

TEST_CASE("the sanitizers start during the large cases, which still decide" * needs_toolkit) {
  Bench bench;
  const std::string wait_for_sanitizer = R"(#include <fstream>
#include <string>
void wait_for_sanitizer() {
  for (std::string word; word != "initcheck";) {
    for (std::ifstream log{")" + bench.variables.at("MOCK_LOG") +
                                         R"("}; word != "initcheck" && log >> word;) {}
  }
})";
  const auto outcome_with = [&](const std::string& large_sum) {
    return bench
        .judge(sum_with(
            "if (a < 2'000'000) return a + b; wait_for_sanitizer(); return " + large_sum + ";",
            wait_for_sanitizer))
        .outcome();
  };
  CHECK(outcome_with("a + b") == "passed");
  CHECK(outcome_with("a - b") == "failed wrong-result");
}

TEST_CASE("no sanitizer starts on small cases that hang" * needs_toolkit) {
  Bench bench;
  bench.edit(sum_manifest, "\n\n", "\ntime_limit = 1\n");
  CHECK(bench.judge(sum_with("sleep(a > 2 ? 120 : 0); return a + b;", "#include <unistd.h>"))
            .outcome() == "failed timeout");
  CHECK(bench.take_log("compute-sanitizer").empty());
}

TEST_CASE("an answer must also compile and pass as built for an older GPU" * needs_toolkit) {
  Bench bench;
  bench.use_real_nvcc();
  bench.edit(square_folder / "exercise.toml", "\n\n", "\nalso_built_for = [75]\n");
  write_square(bench,
               "int toy_square(int a) { return a * a; }\n__global__ void k(float* p) { "
               "asm(\"max.NaN.f32 %0, %0, %1;\" : \"+f\"(p[0]) : \"f\"(p[1])); }");
  CHECK(bench.check("toy_square").outcome() == "failed instruction-too-new");

  write_square(bench, "int toy_square(int a) { return __CUDA_ARCH_LIST__ == 750 ? a : a * a; }");
  const Reply reply = bench.run({"check", "toy_square"});
  CHECK(reply.status == 1);
  CHECK(reply.says("That is from the build for compute_75"));
}

TEST_CASE("a sanitizer runs if the kernels have something for it to watch" * needs_toolkit) {
  Bench bench;
  bench.use_real_nvcc();
  const auto tools_for = [&](const std::string& body) {
    write_square(bench, "int toy_square(int a) { return a * a; }\n__global__ void k(int* p) { " +
                            body + " }");
    CHECK(bench.check("toy_square").outcome() == "passed");
    return replace_all(join(bench.take_log("compute-sanitizer"), ","), "compute-sanitizer ", "");
  };
  CHECK(tools_for("*p = 1;") == "initcheck,memcheck");
  CHECK(tools_for("*p = __syncthreads_count(*p);") == "initcheck,memcheck,synccheck");
  CHECK(tools_for("extern __shared__ int s[]; s[p[0]] = 1; *p = s[p[1]];") ==
        "initcheck,memcheck,racecheck");
}

std::vector<Path> precompiled_headers(const Bench& bench) {
  std::vector<Path> found;
  for (const auto& entry :
       fs::recursive_directory_iterator{bench.settings.at("work") + "/headers"}) {
    if (entry.path().extension() == ".gch") {
      found.push_back(entry.path());
    }
  }
  return found;
}

TEST_CASE("a call has more time if the driver must compile a large PTX" * needs_toolkit) {
  Bench bench;
  bench.use_real_nvcc();
  bench.edit(square_folder / "exercise.toml", "\n\n", "\ntime_limit = 1\n");
  write_square(
      bench, "#include <unistd.h>\n__device__ int filler[] = {" + join(Strings(100'000, "1"), ",") +
                 "};\nint toy_square(int a) { static int once = sleep(2); return a * a; }");
  bench.variables["WARPBOOK_ARCHITECTURES"] = "sm_80";
  CHECK(bench.check("toy_square").outcome() == "failed timeout");
  bench.variables["WARPBOOK_ARCHITECTURES"] = "compute_75";
  CHECK(bench.check("toy_square").outcome() == "passed");
}

TEST_CASE("precompiled headers change no verdict" * needs_toolkit) {
  Bench bench;
  bench.use_real_nvcc();
  bench.variables["WARPBOOK_ARCHITECTURES"] = "sm_75";
  const auto outcome_of = [&](const std::string& header, const std::string& result) {
    bench.write(square_folder / "mine.hpp", header);
    write_square(bench,
                 "#include \"mine.hpp\"\nstruct Pair { char c; int i; };\n"
                 "int toy_square(int a) { return " +
                     result + "; }");
    return bench.check("toy_square").outcome();
  };
  const std::string square = "inline int f(int a) { return a * a; }\n";
  CHECK(outcome_of(square, "f(a)") == "passed");
  CHECK(outcome_of(square, "f(a) + 1") == "failed wrong-result");
  const std::vector<Path> made = precompiled_headers(bench);
  REQUIRE_FALSE(made.empty());

  SUBCASE("when a header is edited") {
    CHECK(outcome_of("inline int f(int a) { return a + a; }\n", "f(a)") == "failed wrong-result");
  }
  SUBCASE("when one is cut short") {
    for (const Path& file : made) {
      fs::resize_file(file, fs::file_size(file) / 2);
    }
    CHECK(outcome_of(square, "f(a)") == "passed");
  }
  SUBCASE("when a header leaves a pragma in force") {
    for (const std::string result : {"f(a) + sizeof(Pair) - 5", "f(a) - 5 + sizeof(Pair)"}) {
      CHECK(outcome_of(square + "#pragma pack(1)\nstruct Packed { int i; };\n", result) ==
            "passed");
    }
  }
}

TEST_CASE("precompiled headers are kept within a size" * needs_toolkit) {
  Bench bench;
  bench.use_real_nvcc();
  const Path old = Path{bench.settings.at("work")} / "headers/old/headers.gch";
  write_file(old, "");
  fs::resize_file(old, 2048 * mebibyte);  // This takes no room on the disk.
  fs::last_write_time(old.parent_path(), fs::file_time_type::clock::now() - std::chrono::hours{1});
  write_square(bench, "int toy_square(int a) { return a * a; }");
  CHECK(bench.check("toy_square").outcome() == "passed");
  CHECK_FALSE(fs::exists(old));
}

TEST_CASE("an answer's meson.build must make a program that runs" * needs_toolkit) {
  Bench bench;
  bench.solve("toy_sum");
  bench.edit(sum_manifest, "files = [\"toy_sum.cpp\"]",
             R"(files = ["toy_sum.cpp", "meson.build"])");
  CHECK(bench.check().complains("project_program"));
  bench.edit(sum_manifest, "\n\n", "\nproject_program = \"demo\"\n");
  const auto outcome_with = [&](const std::string& targets, const std::string& status) {
    bench.write(sum_folder / "meson.build", "project('demo', 'cpp')\n" + targets + "\n");
    return bench.judge(sum_with("return a + b;", "int main() { return " + status + "; }"))
        .outcome();
  };
  CHECK(outcome_with("executable('demo', 'toy_sum.cpp')", "0") == "passed");
  CHECK(outcome_with("executable('demo', 'toy_sum.cpp')", "1") == "failed broken-build-file");
  CHECK(outcome_with("executable('demo', 'other.cpp')", "0") == "failed broken-build-file");
  CHECK(outcome_with("", "0") == "failed broken-build-file");

  // Another version of Meson cannot read the build folder that this one left.
  CHECK(outcome_with("executable('demo', 'toy_sum.cpp')", "0") == "passed");
  const Path other = bench.toolkit() / "other-meson";
  bench.write(other, "#!/bin/sh\n[ ! -e \"$2/meson-private\" ] && exec " +
                         shell_quote(bench.settings["meson"]) + " \"$@\"\n");
  fs::permissions(other, fs::perms::owner_all);
  bench.settings["meson"] = other;
  CHECK(outcome_with("executable('demo', 'toy_sum.cpp')", "0") == "passed");

  bench.settings["meson"] = "gone";
  CHECK(outcome_with("executable('demo', 'toy_sum.cpp')", "0") == "not_run");
}

}  // namespace
}  // namespace warpbook::test
