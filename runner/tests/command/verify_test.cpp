// `verify` and `test`, which prove a course.
#include "bench.hpp"

namespace warpbook::test {
namespace {

const Path solution = "solutions/01_numbers/toy_sum";
const Path variants = solution / "variants.toml";

void expect_tally(const Reply& reply, int status, const std::string& last_line) {
  CHECK(reply.status == status);
  REQUIRE_FALSE(reply.out.empty());
  CHECK(lines_of(reply.out).back() == last_line);
}

void expect_surprise(Bench& bench, const std::string& answer, const std::string& detail) {
  const Reply reply = bench.run({"verify", "--match", answer});
  expect_tally(reply, 1, "0 passed, 1 failed, 0 skipped");
  CHECK(reply.says("NOT AS EXPECTED " + answer + " " + detail));
}

TEST_CASE("verify passes on the toy course, and then compiles only what changed" * needs_toolkit) {
  Bench bench;
  bench.settings["cxx"] = bench.toolkit() / "c++";
  // Six answers and the parts of each of three exercises, two lessons, and the course's pages.
  expect_tally(bench.run({"verify"}), 0, "24 passed, 0 failed, 0 skipped");
  // Of toy_square's answers, the first is compiled without precompiled headers. So, after a try
  // with them, are the two with errors. Making the headers counts as one of the 18.
  Strings compiled = bench.take_log(" -c ");
  const std::size_t without_headers = std::erase_if(
      compiled, [](const std::string& line) { return contains(line, "/toy_square.cpp"); });
  CHECK(compiled.size() == 18);
  CHECK(without_headers >= 2);
  CHECK(without_headers <= 3);

  CHECK(bench.run({"verify", "--right"}).status == 0);
  CHECK(bench.take_log("c++").empty());

  bench.edit(variants, "b + a", "b + a + 0");
  CHECK(bench.run({"verify", "--right"}).status == 0);
  CHECK(bench.take_log(" -c ").size() == 1);
}

TEST_CASE("a second verify compiles nothing, not even the answers that must not build" *
          needs_toolkit) {
  Bench bench;
  bench.settings["cxx"] = bench.toolkit() / "c++";
  expect_tally(bench.run({"verify", "toy_sum"}), 0, "8 passed, 0 failed, 0 skipped");
  CHECK_FALSE(bench.take_log("c++").empty());
  expect_tally(bench.run({"verify", "toy_sum"}), 0, "8 passed, 0 failed, 0 skipped");
  CHECK(bench.take_log("c++").empty());
}

TEST_CASE("verify fails when a wrong variant gets another outcome" * needs_toolkit) {
  Bench bench;
  bench.edit(variants, "\"a * b\"", "\"a * c\"");
  expect_surprise(bench, "toy_sum/product", "Expected wrong-result, and got compile-error.");
  bench.edit(variants, "\"a * c\"", "\"a - -b\"");
  expect_surprise(bench, "toy_sum/product", "Expected wrong-result, and got passed.");
}

TEST_CASE("verify fails when a right variant fails" * needs_toolkit) {
  Bench bench;
  bench.edit(variants, "b + a", "b - a");
  expect_surprise(bench, "toy_sum/swapped", "Expected a pass, and got wrong-result.");

  const Reply json = bench.run({"verify", "--match", "swapped", "--json"});
  CHECK(json.status == 1);
  CHECK(json.json("/failed") == "1");
  CHECK(json.text("/proofs/0/result/diagnosis/id") == "wrong-result");
  const Reply tap = bench.run({"verify", "--match", "swapped", "--tap"});
  CHECK(tap.status == 1);
  CHECK(tap.out == "1..1\n# Expected a pass, and got wrong-result.\nnot ok 1 - toy_sum/swapped\n");
}

TEST_CASE("verify fails when a starter passes" * needs_toolkit) {
  Bench bench;
  bench.edit(sum_folder / ".starter/toy_sum.cpp", "a - b", "a + b");
  expect_surprise(bench, "toy_sum/starter", "Expected wrong-result, and got passed.");
}

TEST_CASE("verify is not affected by what a learner has edited, nor edits it" * needs_toolkit) {
  Bench bench;
  bench.edit(variants, "b + a", "toy_add(a, b)");
  bench.edit(solution / "toy_sum.cpp", "\n\n", "\n#include \"toy_add.hpp\"\n");
  bench.solve("toy_sum");
  const std::string answer = read_text(bench.path(sum_answer));
  bench.write(sum_folder / "toy_sum.hpp", "#error The learner broke the contract.\n");
  bench.write("chapters/include/toy_add.hpp", "#error The learner broke a helper.\n");
  bench.remove("chapters/01_numbers/toy_larger/toy_larger.cpp");  // The lesson links to it.
  expect_tally(bench.run({"verify", "toy_sum"}), 0, "8 passed, 0 failed, 0 skipped");
  CHECK(read_text(bench.path(sum_answer)) == answer);
  CHECK_FALSE(fs::exists(bench.path(".warpbook")));
}

TEST_CASE("without solutions, verify proves the starters and skips the rest" * needs_toolkit) {
  Bench bench;
  bench.remove("solutions");
  const Reply reply = bench.run({"verify", "toy_sum"});
  expect_tally(reply, 3, "3 passed, 0 failed, 1 skipped");
  CHECK(reply.says("This copy has no solutions folder."));
}

TEST_CASE("with no GPU, verify proves what it can and counts the rest as skipped" * needs_toolkit) {
  Bench bench;
  bench.remove_gpu();
  const Reply reply = bench.run({"verify", "toy_sum"});
  expect_tally(reply, 3, "4 passed, 0 failed, 4 skipped");
  CHECK(reply.says("SKIPPED 4 could not run, or not to the end: This machine has no NVIDIA GPU."));
  CHECK(bench.run({"verify", "toy_sum", "--tap"}).status == 0);

  // The stage that should have seen this mistake did run.
  bench.edit(variants, "\"wrong-result\"", "\"wrong-result\"\nstage = \"compile\"");
  expect_surprise(bench, "toy_sum/product", "Expected wrong-result, and the compile stage passed.");
}

TEST_CASE("verify can judge the right answers alone, under several seeds" * needs_toolkit) {
  Bench bench;
  const Reply right = bench.run({"verify", "toy_sum", "--right", "--repeat", "2", "--json"});
  CHECK(right.status == 0);
  CHECK(right.column("/proofs", "name") == "toy_sum/reference toy_sum/swapped");
}

TEST_CASE("a wrong variant must fail afresh under each of several seeds" * needs_toolkit) {
  Bench bench;
  const Reply reply =
      bench.run({"verify", "--match", "product", "--repeat", "2", "--seed", "40", "--json"});
  CHECK(reply.json("/passed") == "2");
  CHECK(reply.json("/proofs/0/result/seed") == "40");
  CHECK(reply.json("/proofs/1/result/seed") == "41");
}

TEST_CASE("verify names an exercise's missing parts and a lesson's broken links") {
  Bench bench;
  bench.settings["nvcc"] = "";  // No answer need be judged for this.
  bench.edit(sum_manifest, "\"A nudge.\", ", "");
  bench.edit(sum_manifest, "adding", "subtracting");
  bench.edit(variants, "wrong-result", "no-such-diagnosis");
  bench.edit("chapters/01_numbers/README.md", "(toy_sum/", "(toy_total/");
  bench.remove(solution / "README.md");
  const Reply reply = bench.run({"verify", "toy_sum"});
  expect_tally(reply, 1, "0 passed, 2 failed, 6 skipped");
  CHECK(reply.says("there must be three hints"));
  CHECK(reply.says("the lesson has no section subtracting"));
  CHECK(reply.says("no-such-diagnosis.md: the page is missing"));
  CHECK(reply.says("toy_sum/README.md: the file is missing"));
  CHECK(reply.says("README.md:5: the link to toy_total/toy_sum.cpp leads to no file"));
}

TEST_CASE("verify names an edit that no longer applies, with its line") {
  Bench bench;
  bench.edit(solution / "toy_sum.cpp", "a + b", "b + a");
  const Reply reply = bench.run({"verify"});
  CHECK(reply.status == 2);
  CHECK(reply.complains("variants.toml:6: `find` does not occur in toy_sum.cpp"));
}

TEST_CASE("test adds up its programs and courses, and fails for one that breaks off") {
  Bench bench;
  bench.settings["nvcc"] = "";
  bench.settings["courses"] = bench.path("");
  const Path program = bench.settings["tests"] = bench.path("../program");
  const auto test_with = [&](const std::string& script) {
    bench.write(program, "#!/bin/sh\n" + script);
    fs::permissions(program, fs::perms::owner_all);
    return bench.run({"test"});
  };
  const std::string two = "echo 'ok 1 - one'; echo 'ok 2 - two # SKIP No time.'; ";
  const Reply whole = test_with(two + "echo 1..2");
  expect_tally(whole, 0, "7 passed, 0 failed, 19 skipped");
  CHECK(whole.says("1 could not run, or not to the end: No time."));
  expect_tally(test_with(two + "echo 'not ok 3'; echo 1..3"), 1, "7 passed, 1 failed, 19 skipped");
  expect_tally(test_with(two), 1, "7 passed, 1 failed, 19 skipped");
}

}  // namespace
}  // namespace warpbook::test
