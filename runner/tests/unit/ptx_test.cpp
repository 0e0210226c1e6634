#include "judge/ptx/ptx.hpp"

#include <algorithm>

#include "judge/inspect/data_flow.hpp"
#include "judge/ptx/prefill.hpp"
#include "judge/ptx/unused.hpp"
#include "judge/ptx/unwritten.hpp"
#include "samples.hpp"

namespace warpbook::testing {
namespace {

ptx::Function kernel_with(const std::string& body) {
  return ptx::parse(".entry k() {\n.reg .b32 %r<9>;\n" + body + "\n}").functions.at(0);
}

std::string parts_of(const std::string& statement) {
  const ptx::Instruction instruction = kernel_with(statement).instructions.at(0);
  return (instruction.is_negated ? "!" : "") + instruction.guard + '|' + instruction.opcode + '|' +
         join(instruction.operands, "|");
}

bool is_subsequence(std::string_view part, std::string_view whole) {
  for (const char letter : whole) {
    part.remove_prefix(part.starts_with(letter) ? 1 : 0);
  }
  return part.empty();
}

TEST_CASE("a module's functions, frames, files and shared variables are read") {
  const ptx::Module module = ptx::parse(read_samples("inspect.txt").at("ptx").output);
  REQUIRE(module.functions.size() == 2);
  const ptx::Function& twice = module.functions[0];
  CHECK(twice.name == "_Z5twicei");
  CHECK_FALSE(twice.is_kernel);
  CHECK(twice.instructions.size() == 4);
  const ptx::Function& sums = module.functions[1];
  CHECK(sums.is_kernel);
  CHECK(sums.frame == "__local_depot1");
  CHECK(sums.frame_bytes == 16);
  CHECK(sums.labels.at("$L__BB1_1") == 10);
  CHECK(sums.instructions.back().place.line == 11);
  CHECK(module.files.at(sums.instructions.back().place.file) == "src/a.cu");
  CHECK(module.shared_variables.contains("_ZZ4sumsPKiPiiE4tile"));
}

TEST_CASE("an instruction is split alike however it is spaced") {
  CHECK(parts_of("@!%p1 ld.v2.f32 {%f1, %f2}, [%rd1+4];") == "!%p1|ld.v2.f32|{%f1,%f2}|[%rd1+4]");
  CHECK(parts_of("@ ! %p1 ld .v2\n.f32{%f1,%f2},[%rd1 + 4];") ==
        "!%p1|ld.v2.f32|{%f1,%f2}|[%rd1+4]");
  CHECK(parts_of("mov.u32%r1, /* a, b; */ 0; // c;") == "|mov.u32|%r1|0");
  CHECK(parts_of("ld.global.L1::no_allocate.u32 %r1, [a];") ==
        "|ld.global.L1::no_allocate.u32|%r1|[a]");
  CHECK(parts_of("call.uni (r),\nf,\n(\na,\nb\n);") == "|call.uni|(r)|f|(a,b)");
}

TEST_CASE("a branch leads to the label in the nearest scope") {
  const ptx::Function kernel = kernel_with("L: bra L; { bra L; L: ret; } { bra L; }");
  const auto target = [&](std::size_t i) {
    return kernel.labels.at(kernel.instructions.at(i).operands.at(0));
  };
  CHECK(target(0) == 0);
  CHECK(target(1) == 2);
  CHECK(target(3) == 0);
}

TEST_CASE("only the compiler's numbered registers have a type") {
  const ptx::Function kernel = kernel_with("ret; .reg .b32 late<2>; { .reg .b32 inner<2>; }");
  REQUIRE(kernel.type_of("%r3") != nullptr);
  CHECK(*kernel.type_of("%r3") == ".b32");
  for (const char* name : {"%r", "%rd3", "%tid", "late0", "inner0", "3", ""}) {
    CHECK_MESSAGE(kernel.type_of(name) == nullptr, std::string{name});
  }
}

TEST_CASE("only what a launched kernel can call is inspected, in whichever file it is") {
  std::array modules{ptx::parse(".func spare() { ret; } .func outer() { call inner; } .entry k() { "
                                "call outer; } .entry old() { call spare; }"),
                     ptx::parse(".func listed() { ret; } .global .u64 table[1] = {listed}; .func "
                                "inner() { call inner; ld.u64 %rd1, [table]; }")};
  ptx::drop_unused(modules, {.all = {"k", "old"}, .used = {"k"}});
  Strings names;
  for (const ptx::Module& module : modules) {
    std::ranges::transform(module.functions, std::back_inserter(names), &ptx::Function::name);
  }
  CHECK(join(names, " ") == "outer k listed inner");
}

TEST_CASE("a library's kernel is recognized in PTX that was built for fewer architectures") {
  const auto is_kept = [](const std::string& mangled, const ptx::HostSymbols& host) {
    std::array modules{ptx::parse(".entry " + mangled + "() { ret; }")};
    ptx::drop_unused(modules, host);
    return !modules[0].functions.empty();
  };
  for (const auto& [in_ptx, on_host] : std::array<std::array<std::string, 2>, 3>{{
           {"_ZN3cub17CUB_300001_SM_7501kEv", "cub::CUB_300001_SM_750_900::k()"},
           {"_ZN3cub17CUB_200200_750_NS1kEv", "cub::CUB_200200_750_900_NS::k()"},
           {"_Z1kN6thrust23THRUST_300001_SM_750_NS1aEN3cub17CUB_300001_SM_7501bE",
            "k(thrust::THRUST_300001_SM_750_900_NS::a, cub::CUB_300001_SM_750_900::b)"},
       }}) {
    CHECK_FALSE(is_kept(in_ptx, {.all = {on_host}}));
    CHECK(is_kept(in_ptx, {.all = {on_host}, .used = {on_host}}));
  }
}

TEST_CASE("a function that is too large to follow is no pass, and all its registers are filled") {
  std::string text = ".file 1 \"a.cu\"\n.entry k() {\n.reg .b32 %r<9000>;\n.loc 1 1 0\n";
  for (int i = 0; i < 9000; ++i) {
    text += replace_all("L#: add.s32 %r#, %r#, 1; @any bra L#;\n", "#", std::to_string(i));
  }
  const std::array modules{ptx::parse(text + "st.b32 [a], %r1; }")};
  const Inspected inspected = inspect_data_flow(modules, {{{"a.cu", ""}}, {}});
  CHECK(inspected.result.verdict == Verdict::not_run);
  CHECK(contains(inspected.result.reason, "`k` is too large"));
  CHECK(inspected.needs_prefilled_run);
  CHECK(ptx::registers_read_early(modules[0], modules[0].functions[0]).size() == 9000);
}

TEST_CASE("prefill fills the frame and the registers that are read early, and no others") {
  const std::string text = read_samples("inspect.txt").at("ptx").output;
  const std::string zeros = ptx::prefill(text, ptx::Filling::zeros);
  CHECK(contains(zeros, "mov.b32 %r16, %fill32;"));
  CHECK_FALSE(contains(zeros, "%r17, %fill32;"));
  CHECK(contains(zeros, "add.u64 %end, %at, 16;"));
  CHECK_FALSE(contains(zeros, "0x7F7F"));
  CHECK(contains(ptx::prefill(text, ptx::Filling::poison), "0x7F7F"));
  const std::string right = ".entry k() { .reg .b32 %r<2>; mov.b32 %r1, 0; st.b32 [a], %r1; }";
  CHECK(ptx::prefill(right, ptx::Filling::poison) == right);
}

TEST_CASE("damaged PTX is inspected safely, and prefill only ever adds to it") {
  const Sample sample = read_samples("inspect.txt").at("ptx");
  fuzz({sample.output}, [&](const std::string& text) {
    for (const ptx::Function& function : ptx::parse(text).functions) {
      REQUIRE(function.code_offset <= text.size());
      for (const auto& [name, target] : function.labels) {
        REQUIRE(target <= function.instructions.size());
      }
    }
    const StageResult stage = inspect_data_flow(std::array{ptx::parse(text)}, sample.answer).result;
    REQUIRE((stage.verdict == Verdict::failed) == stage.diagnosis.has_value());
    check_well_formed(stage.diagnosis, sample.answer);
    REQUIRE(is_subsequence(text, ptx::prefill(text, ptx::Filling::poison)));
  });
}

}  // namespace
}  // namespace warpbook::testing
