// `warpbook diagnose`: the judge's stages on any CUDA program.
#include "judge/diagnose.hpp"

#include "cli/json.hpp"
#include "cli/screen.hpp"
#include "cli/terminal.hpp"
#include "cli/trace.hpp"

namespace warpbook {

int diagnose_command(const Context& context) {
  const Options& options = context.options;
  ProgramRequest request = options.program;
  request.arguments = options.tool_arguments;
  const auto [exercise, answer] = read_program(request, context.setup.source);
  const std::string name = Path{request.files.front()}.filename();
  const Path page = page_path(context, name);

  const Judge judge{context.setup, {&exercise, 1}, note};
  const TemporaryFolder scratch{context.setup.work};
  Submission submission{&exercise, &answer, scratch.path() / "program", 0};
  submission.on_stage = [&](const StageResult& stage) {
    show_status(name + ": " + name_of(stage.stage) + ' ' + name_of(stage.verdict) + "...");
  };
  const Build build{judge.machine(), exercise, answer, submission.workspace};
  const Diagnosed diagnosed = diagnose(build, submission, judge.check_problem(exercise));

  // A script that reads the JSON gets a page only if it asks for one.
  const bool has_page =
      diagnosed.has_run && build.has_kernels() && (!options.json || !options.out.empty());
  if (has_page) {
    write_page(page, name, build, diagnosed, {build, trace::Flavour::counts, 0, exercise.cases});
  }
  if (options.json) {
    print_json(diagnosed);
  } else {
    const Screen screen = render(diagnosed, name, answer.origin);
    print(diagnosed.verdict, screen.word, screen.rest);
    print(has_page ? "\n  What its threads did:  " + display(page) + '\n' : "");
  }
  return exit_status(diagnosed.verdict);
}

}  // namespace warpbook
