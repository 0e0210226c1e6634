// warpbook-learn, which a fresh clone runs until the whole program is wanted.
#include "bench.hpp"

namespace warpbook::test {
namespace {

constexpr const char* handing_over = "Building the other commands";

TEST_CASE("the smaller program judges an answer by itself" * needs_toolkit) {
  Bench bench;
  bench.program = "warpbook-learn";
  bench.solve("toy_sum");
  const Reply reply = bench.run({"check", "toy_sum"});
  CHECK(reply.status == 0);
  CHECK(reply.says("PASSED"));
  CHECK(!reply.complains(handing_over));
}

TEST_CASE("the smaller program hands other commands over, with their words and their status") {
  Bench bench;
  for (const Strings& words : {Strings{"completion", "bash"},
                               {"verify", "no such", "", "--json"},
                               {"check", "--solution", "--course", "missing.toml"},
                               {"list", "--json"},
                               {"grade", "missing", "--out", "marks"}}) {
    bench.program = "warpbook";
    const Reply whole = bench.run(words);
    bench.program = "warpbook-learn";
    const Reply smaller = bench.run(words);
    CHECK(smaller.complains(handing_over));
    CHECK(smaller.status == whole.status);
    CHECK(smaller.out == whole.out);
    CHECK(smaller.err.ends_with(whole.err));
  }
}

}  // namespace
}  // namespace warpbook::test
