// `warpbook trace`: one page of what an answer's threads did.
#include "cli/trace.hpp"

#include <algorithm>

#include "cli/check.hpp"
#include "cli/screen.hpp"
#include "cli/terminal.hpp"
#include "cli/tools.hpp"
#include "judge/compile/stage.hpp"
#include "judge/conclusion.hpp"
#include "page/page.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

void open_in_browser(const Path& page) {
  const bool has_desktop =
      !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty();
  if (const auto opener = has_desktop ? find_program("xdg-open") : std::nullopt) {
    // In a session of its own, so that the browser outlives us.
    run_interactively({{"/bin/sh", "-c", R"(setsid "$0" "$1" >/dev/null 2>&1 &)", *opener, page}});
  }
}

}  // namespace

Path page_path(const Context& context, const std::string& name) {
  const Path path = context.options.out.empty() ? context.setup.work / "traces" / (name + ".html")
                                                : fs::absolute(context.options.out);
  // A slip such as `--out sum.cu` must not destroy a source.
  const bool is_page = is_one_of(lower_case(path.extension().string()), {".html", ".htm"});
  if (fs::is_directory(path) || (fs::exists(path) && !is_page && fs::file_size(path) > 0)) {
    throw Error{"--out would replace " + display(path) + ". Name a file that ends in .html."};
  }
  return path;
}

void write_page(const Path& path, const std::string& title, const Build& build,
                const Diagnosed& diagnosed, const trace::Recording& counted) {
  write_file(path, page::render({title, &build.answer(), diagnosed.findings,
                                 diagnosed.reason.empty() ? counted.problem() : diagnosed.reason,
                                 counted.calls(), &counted.sites()}));
}

int trace_command(const Context& context) {
  const Exercise exercise = context.exercise();
  const Answer answer = context.answer(exercise);
  const Path page = page_path(context, exercise.name);
  const Judge judge{context.setup, {&exercise, 1}, note, machine_options(context)};
  if (const auto problem = judge.machine().unmet(exercise.needs)) {
    return cannot_start(exercise, problem->sentence());
  }
  const Build build{judge.machine(), exercise, answer,
                    context.setup.work / "tools" / exercise.name};

  show_status(exercise.name + ": compiling...");
  StageResult compiled =
      compile_answer(build, Build::release, judge.check_problem(exercise)).result;
  if (const auto problem = judge.machine().gpu_problem();
      problem && compiled.verdict == Verdict::passed) {
    return cannot_start(exercise, problem->sentence());
  }
  if (compiled.verdict != Verdict::passed) {
    return stop_with(make_result(exercise, answer, {compiled}));
  }

  show_status(exercise.name + ": tracing...");
  const std::uint32_t seed = context.options.seed.value_or(fresh_seed());
  const std::vector<Case> cases = exercise.cases_of(Stage::trace);
  auto faults = in_background([&] { return trace::examine_faults(build, seed, cases); });
  const trace::Recording counted{build, trace::Flavour::counts, seed, cases};
  auto [result, findings] = faults.get();
  const StageResult technique = trace::examine_technique(counted, exercise);
  if (technique.diagnosis) {
    findings.push_back({*technique.diagnosis});
  }
  result = std::ranges::max(result, technique, {}, &StageResult::verdict);
  const Diagnosed diagnosed{result.verdict, result.reason, {result}, findings};
  write_page(page, exercise.name, build, diagnosed, counted);

  // Only `check` can say that an answer has passed.
  const Screen screen = render(diagnosed, exercise.name, answer.origin);
  print(result.verdict, result.verdict == Verdict::passed ? "TRACED" : screen.word, screen.rest);
  print("\n  Open this page in a browser:\n  " + display(page) + '\n');
  if (context.options.out.empty()) {
    open_in_browser(page);
  }
  return exit_status(result.verdict);
}

}  // namespace warpbook
