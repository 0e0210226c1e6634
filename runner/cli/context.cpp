#include "cli/context.hpp"

#include <fmt/format.h>

#include "classroom/private/staff_copy.hpp"
#include "copy/agreement.hpp"
#include "copy/record.hpp"
#include "copy/workbook.hpp"
#include "course/progress.hpp"
#include "platform/error.hpp"
#include "platform/installation.hpp"

namespace warpbook {
namespace {

void require_agreement(const Course& copy, const Installation& installed, const Setup& setup) {
  const auto file = first_disagreement(copy, Course{installed.workbook});
  if (!file) {
    return;
  }
  throw Error{fmt::format(
      "{} is not the one that this program, version {}, was built with, so its checks cannot "
      "judge this workbook.\n{}The workbook's own ./warpbook builds checks that fit it.",
      (copy.root() / *file).string(), setup.version,
      is_copy(copy.root()) ? "Run `warpbook update`, which keeps your edits. If you edited that "
                             "file, move it away first.\n"
                           : "")};
}

}  // namespace

Context make_context(Options options, Reads reads) {
  Context context{Setup::load(), std::move(options)};
  if (reads == Reads::own_workbook || !installation()) {
    return context;
  }
  const Path chosen = environment("WARPBOOK_COURSE");
  const bool has_other_answer = context.options.solution || !context.options.from.empty();
  if (const auto copy =
          find_learners_workbook(chosen.empty() ? fs::current_path() : fs::absolute(chosen))) {
    context.setup.source = *copy;
    context.setup.work = *copy / ".warpbook" / "answers";
  } else if (reads == Reads::the_copy || (reads == Reads::an_answer && !has_other_answer)) {
    throw Error{outside_any_copy};
  }
  return context;
}

std::string toolkit_advice(const Setup& setup) {
  const std::optional<Installation> installed = installation();
  if (!installed || !setup.nvcc.empty()) {
    return "";
  }
  const std::string& release = installed->cuda_release;
  return release.empty()
             ? "This warpbook was built without a CUDA Toolkit, so it has no checks. Install it "
               "again with one.\n"
             : fmt::format(
                   "This warpbook's checks were built with CUDA {}, and need that toolkit "
                   "or a later {}.x.\n",
                   release, release.substr(0, release.find('.')));
}

Course Context::course() const {
  if (is_staff_copy(setup.source)) {
    return Course{setup.source};
  }
  const Path chosen = environment("WARPBOOK_COURSE");
  Course course{chosen.empty() ? setup.source : fs::absolute(chosen)};
  setup.fill_starters(course.root());
  if (const auto installed = installation(); installed && course.root() != installed->workbook) {
    require_agreement(course, *installed, setup);
  }
  return course;
}

std::vector<Exercise> Context::exercises() const {
  const Course course = this->course();
  if (!options.names.empty()) {
    return course.select(options.names);
  }
  const std::optional<std::size_t> here = course.here();
  return {here ? load_exercise(course.locations()[*here]) : current_exercise(course)};
}

Exercise Context::exercise() const {
  const std::vector<Exercise> named = exercises();
  if (named.size() > 1) {
    throw Error{"name one exercise, such as " + named.front().name};
  }
  return named.front();
}

Answer Context::answer(const Exercise& exercise) const {
  if (options.solution && !fs::exists(exercise.root / "solutions")) {
    throw Error{"this copy of the workbook has no solutions folder"};
  }
  if (!options.from.empty() && !fs::is_directory(options.from)) {
    throw Error{"--from needs a folder, and " + options.from + " is none"};
  }
  const Path own = options.solution ? exercise.solution() : exercise.folder();
  return read_answer(exercise, options.from.empty() ? own : Path{options.from});
}

int exit_status(Verdict verdict) {
  constexpr std::array statuses{0, 3, exit_tool_error, 1};
  return statuses.at(static_cast<std::size_t>(verdict));
}

}  // namespace warpbook
