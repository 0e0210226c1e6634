// `diagnose` and `trace`, with the real nvcc and a made-up GPU on which no kernel can run.
#include "bench.hpp"

namespace warpbook::test {
namespace {

class ProgramBench : public Bench {
 public:
  ProgramBench() {
    use_real_nvcc();
    variables["WARPBOOK_ARCHITECTURES"] = "sm_75";
  }

  Reply diagnose(const std::string& source, const Strings& more = {}) {
    write("main.cu", source);
    Strings arguments{"diagnose", "main.cu", "--json"};
    append(arguments, more);
    return run(arguments);
  }
};

TEST_CASE("diagnose refuses what it cannot use, and says why" * needs_toolkit) {
  Bench bench;
  bench.write("main.cu", "int main() {}\n");
  bench.write("notes.txt", "Mine.\n");
  bench.write("wide.cu", std::string{"\xFF\xFEi\0n\0t\0", 8});
  for (const auto& [arguments, complaint] : std::vector<std::pair<Strings, std::string>>{
           {{}, "files is required"},
           {{"absent.cu"}, "cannot read absent.cu"},
           {{"notes.txt"}, "not a .cu, .cpp or .c file"},
           {{"wide.cu"}, "Save it as UTF-8"},
           {{"main.cu", "-I", "notes.txt"}, "-I needs a folder"},
           {{"main.cu", "-D", "1st"}, "-D takes NAME or NAME=VALUE"},
           {{"main.cu", "-l", "a b"}, "-l takes a library's name"},
           {{"main.cu", "--out", "notes.txt"}, "--out would replace notes.txt"}}) {
    Strings all{"diagnose"};
    append(all, arguments);
    const Reply reply = bench.run(all);
    CHECK(reply.status == 2);
    CHECK(reply.complains(complaint));
  }
  CHECK(read_text(bench.path("notes.txt")) == "Mine.\n");
}

TEST_CASE(
    "diagnose names a line in a header, whatever the names, and passes nothing without a GPU" *
    needs_toolkit) {
  ProgramBench bench;
  bench.remove_gpu();
  bench.write("mé $(headers)/sum.cuh",
              "\xEF\xBB\xBF__global__ void k(int* p) {\r\n  int sum START;\r\n"
              "  for (int i = 0; i < *p; ++i) sum += i;\r\n  *p = sum;\r\n}\r\n");
  const std::string source = "#include <sum.cuh>\nint main() { k<<<1, 1>>>(nullptr); }\n";

  const Reply unset = bench.diagnose(source, {"-I", "mé $(headers)", "-D", "START="});
  CHECK(unset.status == 1);
  CHECK(unset.text("/findings/0/id") == "uninitialized-value");
  CHECK(unset.text("/findings/0/file") == "sum.cuh");

  const Reply broken = bench.diagnose(source, {"-I", "mé $(headers)", "-DSTART== \"a b\""});
  CHECK(broken.text("/findings/0/id") == "compile-error");
  CHECK(broken.json("/findings/0/line") == "2");

  const Reply right = bench.diagnose(source, {"-I", "mé $(headers)", "-DSTART==0"});
  CHECK(right.status == 3);
  CHECK(right.column("/stages", "verdict") == "passed passed not_run not_run not_run");
}

TEST_CASE("trace draws nothing without a GPU, or for an answer that does not compile" *
          needs_toolkit) {
  Bench bench;
  bench.remove_gpu();
  CHECK(bench.run({"trace", "toy_square", "--solution", "--out", "page.html"}).status == 3);
  bench.write(square_answer, "no C++ at all\n");
  CHECK(bench.run({"trace", "toy_square", "--out", "page.html"}).says("compile-error"));
  CHECK_FALSE(fs::exists(bench.path("page.html")));
}

}  // namespace
}  // namespace warpbook::test
