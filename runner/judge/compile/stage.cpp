#include "judge/compile/stage.hpp"

#include <fmt/format.h>

#include <csignal>

#include "judge/compile/explain.hpp"
#include "judge/compile/project.hpp"
#include "judge/stage.hpp"
#include "machine/slots.hpp"
#include "platform/encoding.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

std::string without_resource_report(const std::string& log) {
  Strings lines = lines_of(log);
  std::erase_if(lines, [](const std::string& line) {
    return line.starts_with("ptxas info") || contains(line, " bytes stack frame, ");
  });
  return excerpt(join(lines, "\n"));
}

// The answer fails if the tool's output names a fault in it. Anything else is an `error`.
void report_failed_tool(StageResult& stage, const char* tool, const Finished& finished,
                        std::optional<Diagnosis> diagnosis) {
  stage.output = without_resource_report(finished.output);
  if (finished.ending == Ending::over_limit) {
    stage.fail({"over-the-limit",
                fmt::format("The {} {}, so it was stopped.", tool, finished.describe())});
  } else if (finished.ending == Ending::signalled && finished.code == SIGKILL) {
    stage.verdict = Verdict::error;
    stage.reason = fmt::format(
        "The {} was killed, most likely for lack of memory. nvcc needs about 500 MB.", tool);
  } else if (diagnosis && finished.ending != Ending::abandoned) {
    stage.fail(std::move(*diagnosis));
  } else {
    stage.verdict = Verdict::error;
    stage.reason = std::string{"The "} + tool + " " + finished.describe() +
                   ", and named no fault in the answer.";
  }
}

// An #include of a file outside the snapshot fails too: the instructor will not have that file.
bool compiled_from_snapshot(const Build& build, const std::string& flavour,
                            const Finished& compiled, StageResult& stage) {
  Strings outside;
  for (const auto& [name, text] : build.answer().sources) {
    append(outside, build.workspace().outside_includes(Path{flavour} / name));
  }
  if (auto diagnosis = build.answer().is_program()
                           ? std::nullopt
                           : explain_outside_include(outside, build.answer())) {
    stage.fail(std::move(*diagnosis));
  } else if (!compiled.succeeded()) {
    report_failed_tool(stage, "compiler", compiled,
                       explain_compile_error(compiled.output, build.answer()));
  }
  return stage.verdict == Verdict::passed;
}

void link(const Build& build, const std::string& flavour, StageResult& stage) {
  if (const Finished linked = build.link(flavour); !linked.succeeded()) {
    report_failed_tool(stage, "linker", linked,
                       explain_link_error(linked.output, build.symbols().output, build.answer()));
  }
}

StageResult build_for(const Build& build, int capability) {
  StageResult stage{Stage::compile};
  const std::string flavour = Build::flavour_for(capability);
  if (compiled_from_snapshot(build, flavour, build.compile(flavour), stage)) {
    link(build, flavour, stage);
  }
  if (stage.diagnosis) {
    stage.diagnosis->evidence.push_back(fmt::format(
        "That is from the build for sm_{0}, in which __CUDA_ARCH__ is {0}0.", capability));
  }
  return stage;
}

void build_for_other_architectures(const Build& build, StageResult& stage) {
  const std::vector<int> others = build.other_architectures();
  std::vector<StageResult> results(others.size(), {Stage::compile});
  for_each_index(others.size(), others.size(),
                 [&](std::size_t i) { results[i] = build_for(build, others[i]); });
  for (StageResult& result : results) {
    if (stage.verdict == Verdict::passed && result.verdict != Verdict::passed) {
      stage = std::move(result);
    }
  }
}

// The judge has just built these sources itself, so any fault here is in meson.build.
void build_project(const Build& build, StageResult& stage) {
  const Project project{build.machine(), build.workspace(), BuildSystem::meson};
  if (const auto obstacle = project.obstacle()) {
    stage.verdict = Verdict::not_run;
    stage.reason = *obstacle;
    return;
  }
  const std::string& name = build.exercise().project_program;
  if (const Finished built = project.build(build.with_machine_code()); !built.succeeded()) {
    report_failed_tool(stage, "project's build", built,
                       explain_meson_error(built.output, build.answer()));
  } else if (!fs::is_regular_file(project.program(name))) {
    stage.fail({"broken-build-file",
                "Meson builds no program named `" + name + "`.",
                {},
                where_programs_are_made(build.answer())});
  }
}

}  // namespace

Compiled compile_answer(const Build& build, const std::string& flavour,
                        const std::optional<std::string>& check_problem) {
  StageResult stage{Stage::compile};
  if (build.flags().refusal) {
    stage.fail(*build.flags().refusal);
    return {stage, ""};
  }
  const Finished compiled = build.compile(flavour);
  if (const auto problem = build.machine().compile_problem()) {
    return {{Stage::compile, Verdict::not_run, problem->sentence()}, ""};
  }
  if (!compiled_from_snapshot(build, flavour, compiled, stage)) {
    return {stage, ""};
  }
  if (check_problem) {
    return {{.stage = Stage::compile,
             .verdict = Verdict::error,
             .reason = "This exercise's check does not build.",
             .output = *check_problem},
            ""};
  }
  stage.warnings = explain_warnings(compiled.output, build.answer());
  stage.output = without_resource_report(compiled.output);
  link(build, flavour, stage);
  if (flavour == Build::release && stage.verdict == Verdict::passed) {
    build_for_other_architectures(build, stage);
    if (stage.verdict == Verdict::passed && !build.exercise().project_program.empty()) {
      build_project(build, stage);
    }
  }
  return {stage, compiled.output};
}

std::optional<StageResult> compile_stage(StageContext& context) {
  const Build& build = context.build;
  StageResult result{Stage::compile};
  in_answer_slot([&] {
    context.unoptimized_ptx = in_background([&build] {
      return build.flags().refusal ? std::vector<Finished>{} : build.unoptimized_ptx();
    });
    const auto [stage, log] = compile_answer(build, Build::release, context.check_problem);
    result = stage;
    context.compiler_log = log;
  });
  if (result.verdict == Verdict::error || result.verdict == Verdict::not_run) {
    build.workspace().forget();  // The machine may have been repaired by the next time.
  }
  return result;
}

}  // namespace warpbook
