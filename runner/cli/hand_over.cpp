// warpbook-learn is what a fresh clone builds first. It has this file in place of the commands that
// a first verdict does not need. Each builds the whole program, and leaves the command to that.
#include <fstream>

#include "cli/commands.hpp"
#include "cli/completion.hpp"
#include "cli/grade/commands.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "copy/agreement.hpp"
#include "copy/record.hpp"
#include "copy/workbook.hpp"
#include "machine/installed_setup.hpp"
#include "platform/error.hpp"

namespace warpbook {
namespace {

[[noreturn]] void hand_over() {
  note("warpbook: Building the other commands\n");
  if (const auto problem = Setup::load().make({"runner/warpbook"}, note)) {
    throw Error{"the runner does not build: " + *problem};
  }
  Strings words;
  std::ifstream command_line{"/proc/self/cmdline"};
  for (std::string word; std::getline(command_line, word, '\0');) {
    words.push_back(word);
  }
  words.at(0) = own_program().replace_filename("warpbook");
  become(words);
}

}  // namespace

int book_command(const Context& /*context*/) { hand_over(); }
int completion_command(const Context& /*context*/) { hand_over(); }
int debug_command(const Context& /*context*/) { hand_over(); }
int diagnose_command(const Context& /*context*/) { hand_over(); }
int init_command(const Context& /*context*/) { hand_over(); }
int profile_command(const Context& /*context*/) { hand_over(); }
int release_command(const Context& /*context*/) { hand_over(); }
int scaffold_command(const Context& /*context*/) { hand_over(); }
int search_command(const Context& /*context*/) { hand_over(); }
int similarity_command(const Context& /*context*/) { hand_over(); }
int submit_command(const Context& /*context*/) { hand_over(); }
int test_command(const Context& /*context*/) { hand_over(); }
int trace_command(const Context& /*context*/) { hand_over(); }
int update_command(const Context& /*context*/) { hand_over(); }
int verify_command(const Context& /*context*/) { hand_over(); }

int autograder_command(const Context& /*context*/, const GradeOptions& /*options*/) { hand_over(); }
int grade_command(const Context& /*context*/, const GradeOptions& /*options*/) { hand_over(); }
int grade_task_command(const Context& /*context*/, const GradeOptions& /*options*/) { hand_over(); }
int gradescope_results_command(const Context& /*context*/, const GradeOptions& /*options*/) {
  hand_over();
}

// Only an installed program needs these.
bool is_copy(const Path& /*folder*/) { hand_over(); }
std::optional<Path> find_learners_workbook(const Path& /*folder*/) { hand_over(); }
std::optional<std::string> first_disagreement(const Course& /*copy*/, const Course& /*built*/) {
  hand_over();
}
// NOLINTNEXTLINE(performance-unnecessary-value-param): the real one changes it.
Setup installed_setup(Setup /*recorded*/, const Installation& /*installed*/) { hand_over(); }

// The launcher runs the whole program for --json, so that no work is done twice.
void print_json(std::span<const Result> /*results*/) { hand_over(); }
void print_json(std::span<const Exercise> /*exercises*/, const Routes& /*routes*/,
                const Route& /*chosen*/) {
  hand_over();
}
void print_json(std::span<const Finding> /*findings*/) { hand_over(); }
void print_json_error(const std::string& /*message*/) { hand_over(); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real one changes it.
int print_completions(const CommandSyntax& /*program*/, Strings /*words*/) { hand_over(); }

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the real one is not.
Context Context::with_course_file(const Path& /*file*/) const { hand_over(); }

}  // namespace warpbook
