// An instructor's commands before and after grading: scaffold, release and similarity.
#include <fmt/format.h>

#include "classroom/private/private_folder.hpp"
#include "classroom/private/release.hpp"
#include "classroom/private/staff_copy.hpp"
#include "classroom/similarity/export.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "platform/error.hpp"
#include "platform/invocation.hpp"
#include "verify/leaks.hpp"

namespace warpbook {
namespace {

// As far as this machine can tell, each check builds, the answer passes and the starter does not.
void rehearse(const Setup& setup, const std::vector<Exercise>& exercises) {
  const Judge judge{setup, exercises, note};
  for (const Exercise& exercise : exercises) {
    const auto refuse = [&](const std::string& why) {
      throw Error{fmt::format("nothing was released, since {}. `verify {}` says more.", why,
                              exercise.name)};
    };
    const auto verdict_on = [&](const Path& folder) {
      const Answer answer = read_answer(exercise, folder);
      const TemporaryFolder workspace{setup.build};
      return judge.judge({&exercise, &answer, workspace.path() / "answer", fresh_seed()}).verdict;
    };
    if (judge.check_problem(exercise)) {
      refuse("a check does not build");
    }
    if (fs::exists(exercise.solution()) && verdict_on(exercise.solution()) > Verdict::not_run) {
      refuse("a reference answer does not pass");
    }
    if (verdict_on(pristine(exercise.folder())) == Verdict::passed) {
      refuse("a starter passes as it is");
    }
  }
}

}  // namespace

Context Context::with_course_file(const Path& file) const {
  const std::optional<Path> folder = private_folder_of(file);
  return {folder ? setup_for_staff_copy(setup, assemble_staff_copy(setup, *folder)) : setup,
          options};
}

int scaffold_command(const Context& context) {
  const Options& options = context.options;
  const std::optional<Path> folder = private_folder_of(options.course_file);
  if (!folder) {
    throw Error{options.course_file + " names no folder for it. Add `private = \"FOLDER\"`."};
  }
  require_private(*folder, context.setup.source);
  const Finished made = run(
      {{"bash", context.setup.tools / "new-exercise", "--private", *folder, options.names.at(0)}});
  if (!made.succeeded()) {
    throw Error{replace_all(trim(made.output), "new-exercise: ", "")};
  }
  print(fmt::format(
      "Made these in {}:\n\n{}\nEdit them, and then run:\n\n  {} verify {} --course {}\n",
      display(*folder), made.output, program_name(), Path{options.names.at(0)}.filename().string(),
      shell_quote(options.course_file)));
  return 0;
}

int release_command(const Context& context) {
  const Path folder = fs::weakly_canonical(fs::absolute(context.options.out));
  if (const std::optional<Path> own = private_folder_of(context.options.course_file)) {
    require_private(*own, folder);
  }
  const Release release = prepare_release(context.setup, context.options.course_file);
  if (const Strings leaks = find_leaked_answers(release.exercises, release.workbook);
      !leaks.empty()) {
    throw Error{"nothing was released.\n" + join(leaks, "\n")};
  }
  if (!release.private_exercises.empty()) {
    rehearse(context.with_course_file(context.options.course_file).setup,
             release.private_exercises);
  }
  write_release(release, folder);
  print(fmt::format("{} holds {}, with no reference answers and no hidden cases.\n",
                    display(folder), join(release.chapters, ", ")));
  return 0;
}

int similarity_command(const Context& context) {
  const Options& options = context.options;
  const std::optional<Path> folder =
      options.course_file.empty() ? std::nullopt : private_folder_of(options.course_file);
  const Course course =
      folder ? Course{assemble_staff_copy(context.setup, *folder)} : context.course();
  for (const auto& [name, count] :
       export_for_similarity(course, {options.names.begin(), options.names.end()}, options.out)) {
    print(fmt::format("{}: {} from this class, and {} from earlier ones\n",
                      display(Path{options.out} / name), count.current, count.earlier));
  }
  return 0;
}

}  // namespace warpbook
