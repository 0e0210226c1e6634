// The rewriter, on what the real nvcc makes.
#include <doctest/doctest.h>

#include <algorithm>

#include "judge/trace/rewrite/instrument.hpp"
#include "judge/trace/rewrite/matrix.hpp"
#include "judge/trace/rewrite/registers.hpp"
#include "made_up.hpp"

namespace warpbook::testing {
namespace {

struct Rewritten {
  trace::Sites sites{1};
  Finished assembled;

  Rewritten(const Path& source, const std::string& option) {
    const TemporaryFolder folder{fs::temp_directory_path()};
    const Answer answer{{{"k.cu", read_text(source)}}, {}};
    const auto nvcc = [&](Strings arguments) {
      arguments.insert(arguments.begin(), {WARPBOOK_NVCC, "-ccbin", WARPBOOK_CXX, "-std=c++20",
                                           "-arch=sm_90", option});
      return run({arguments, folder.path() / "src"});
    };
    write_file(folder.path() / "src/k.cu", answer.sources.at("k.cu"));
    REQUIRE(nvcc({"-ptx", "k.cu"}).succeeded());
    const Path ptx = folder.path() / "src/k.ptx";
    const bool is_debug = option == "-G";
    trace::Instrumentation options{read_output(WARPBOOK_RECORDER), is_debug, is_debug, is_debug};
    options.starts_blocks_late = options.records_bit_tests = !is_debug;
    write_file(ptx, trace::instrument(read_output(ptx), options, answer, sites));
    assembled = nvcc({"-cubin", "k.ptx"});
  }

  [[nodiscard]] bool has(int line, const std::function<bool(const trace::Site&)>& fits) const {
    return std::ranges::any_of(
        sites, [&](const trace::Site& site) { return site.where.number == line && fits(site); });
  }
};

TEST_CASE("rewritten PTX assembles, and each line gets its site" *
          doctest::skip(std::string_view{WARPBOOK_NVCC}.empty()) *
          doctest::description("There is no CUDA Toolkit.")) {
  const std::map<std::string, Kind> kinds{{"load", Kind::load},
                                          {"store", Kind::store},
                                          {"atomic", Kind::atomic},
                                          {"barrier", Kind::barrier},
                                          {"sync_warp", Kind::sync_warp},
                                          {"shuffle", Kind::shuffle},
                                          {"vote", Kind::vote},
                                          {"fence", Kind::fence},
                                          {"proxy_fence", Kind::proxy_fence},
                                          {"unknown", Kind::unknown},
                                          {"out_of_range", Kind::out_of_range},
                                          {"wide_shift", Kind::wide_shift},
                                          {"init_barrier", Kind::init_barrier},
                                          {"count_arrivals", Kind::count_arrivals},
                                          {"wait_for_bulk_reads", Kind::wait_for_bulk_reads},
                                          {"cluster_wait", Kind::cluster_wait}};
  Path source = "runner/tests/trace/every_kind.cu";
  int unknown = 1;
  SUBCASE("what every GPU has") {}
  SUBCASE("tensor cores, bulk copies and clusters") {
    source.replace_filename("newer_kinds.cu");
    unknown = 0;
  }
  const Rewritten optimized{source, "-lineinfo"};
  const Rewritten debug{source, "-G"};
  INFO(optimized.assembled.output, debug.assembled.output);
  CHECK(optimized.assembled.succeeded());
  CHECK(debug.assembled.succeeded());
  CHECK(std::ranges::count(debug.sites, Kind::unknown, &trace::Site::kind) == unknown);

  const Strings lines = lines_of(read_text(source));
  for (int line = 2; line <= std::ssize(lines); ++line) {
    const std::string& text = lines[static_cast<std::size_t>(line) - 1];
    const std::string word = contains(text, "// ") ? words_of(text).back() : "";
    INFO(text);
    if (word == "flag" || word == "data") {
      const Strength strength = word == "flag" ? Strength::volatile_flag : Strength::volatile_data;
      CHECK(debug.has(line, [&](const trace::Site& site) { return site.strength == strength; }));
    } else if (word == "dropped") {
      CHECK(debug.has(line, &trace::Site::drops_result) != contains(text, "// no "));
    } else if (!word.empty()) {
      const Kind kind = kinds.at(word);
      const Rewritten& build =
          kind == Kind::wide_shift || kind == Kind::out_of_range ? debug : optimized;
      CHECK(build.has(line, [&](const trace::Site& site) { return site.kind == kind; }) !=
            contains(text, "// no "));
    }
  }
}

TEST_CASE("a bit test cuts one bit out of what was loaded") {
  const auto tests_in = [](const std::string& code) {
    const ptx::Module module = ptx::parse(
        ".entry k()\n{\nld.global.u32 %r1, [%rd1];\nmov.u32 %r2, %tid.x;\nmov.u32 %r3, 1;\n"
        "shl.b32 %r4, %r3, %r2;\n" +
        code + "\n}\n");
    return trace::bit_tests_in(module.functions.at(0)).size();
  };
  CHECK(tests_in("shr.u32 %r5, %r1, %r2; and.b32 %r6, %r5, 1;") == 1);
  CHECK(tests_in("and.b32 %r5, %r4, %r1; shl.b32 %r4, %r4, 1;") == 1);
  CHECK(tests_in("and.b32 %r5, %r1, 64; bfe.u32 %r6, %r1, 3, 1;") == 2);
  CHECK(tests_in("setp.lt.s32 %p1, %r1, 0; setp.gt.s32 %p2, %r1, -1; shr.u32 %r5, %r1, 31;") == 3);
  CHECK(tests_in("setp.lt.s32 %p1, %r2, 0; setp.ne.s32 %p2, %r1, 0; shr.u32 %r5, %r1, 24;") == 0);
  CHECK(tests_in("and.b32 %r5, %r1, 15; bfe.u32 %r6, %r1, 4, 4;") == 0);
  CHECK(tests_in("and.b32 %r5, %r2, 1; and.b32 %r6, %r1, %r2;") == 0);
  CHECK(tests_in("add.s32 %r5, %r4, -1; and.b32 %r6, %r1, %r5;") == 0);
  CHECK(tests_in("and.b32 %r5, %r1, %r4; vote.sync.ballot.b32 %r6, %p1, -1;") == 0);
}

TEST_CASE("a wmma matrix is cut into pieces along its rows or its columns") {
  const auto shape_of = [](const std::string& opcode) {
    const auto matrix = trace::matrix_of(trace::Opcode{{.opcode = opcode}});
    return matrix ? std::array{matrix->lines, matrix->line_bytes, matrix->pieces()}
                  : std::array{0U, 0U, 0U};
  };
  CHECK(shape_of("wmma.load.a.sync.aligned.row.m32n8k16.f16") == std::array{32U, 32U, 64U});
  CHECK(shape_of("wmma.load.b.sync.aligned.row.m32n8k16.shared.s8") == std::array{16U, 8U, 16U});
  CHECK(shape_of("wmma.load.a.sync.aligned.col.m16n16k8.tf32") == std::array{8U, 64U, 32U});
  CHECK(shape_of("wmma.store.d.sync.aligned.col.m8n32k16.f32") == std::array{32U, 32U, 64U});
  CHECK(shape_of("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16") == std::array{16U, 16U, 16U});
  CHECK(
      trace::classify(trace::Opcode{{.opcode = "wmma.load.a.sync.aligned.row.m8n8k32.s4"}}).kind ==
      Kind::unknown);
}

}  // namespace
}  // namespace warpbook::testing
