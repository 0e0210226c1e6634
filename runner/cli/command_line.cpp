#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <exception>

#include "cli/completion.hpp"
#include "cli/context.hpp"
#include "cli/grade/arguments.hpp"
#include "cli/help.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "machine/agents.hpp"
#include "platform/error.hpp"
#include "platform/invocation.hpp"

namespace warpbook {
namespace {

using Handler = int (*)(const Context&);

// Not in the help. The scripts that `completion` prints start the program with it.
constexpr const char* complete_word = "__complete";

CommandSyntax syntax_of(const CLI::App& command) {
  CommandSyntax syntax{command.get_name()};
  for (const CLI::Option* option : command.get_options()) {
    syntax.takes_operands = syntax.takes_operands || option->get_positional();
    for (const std::string& name : option->get_group().empty() ? Strings{} : option->get_lnames()) {
      syntax.flags.push_back(
          {"--" + name, option->get_items_expected_min() > 0, option->get_type_name()});
    }
  }
  for (const CLI::App* inner :
       command.get_subcommands([](const CLI::App* one) { return !one->get_group().empty(); })) {
    syntax.commands.push_back(syntax_of(*inner));
  }
  return syntax;
}

std::string needs_folder(const std::string& text) { return text.empty() ? "needs a folder" : ""; }

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "warpbook " WARPBOOK_VERSION);
    app_.require_subcommand(0, 1);
    add_json(app_);

    CLI::App& check = add("check", "Judge your answers", check_command, Reads::an_answer);
    check.add_option("names", options_.names,
                     "Exercises or chapters; by default the current exercise");
    add_answer_options(check);
    check.add_flag("--no-sandbox", options_.no_sandbox,
                   "With --from, run the files with all your rights");
    add_report_options(check);

    add_json(add("list", "Show the exercises, and which you have passed", list_command,
                 Reads::any_workbook));
    add_name(add("route", "Choose a way through the course", route_command, Reads::the_copy),
             "The route; without one, yours is shown");
    add_name(add("hint", "Show one more hint", hint_command, Reads::the_copy), "The exercise");
    CLI::App& solution = add("solution", "Show the walkthrough, and how your answer differs",
                             solution_command, Reads::the_copy);
    add_name(solution, "The exercise");
    solution.add_flag("-y,--yes", options_.yes, "Do not ask, although you have not passed yet");
    add_name(
        add("reset", "Start an exercise afresh, keeping a backup", reset_command, Reads::the_copy),
        "The exercise");
    add_name(add("explain", "Explain a diagnosis", explain_command, Reads::own_workbook),
             "Its id; without one, all are listed");
    add_json(add("doctor", "Test this machine's GPU, driver and toolkit", doctor_command,
                 Reads::any_workbook));
    add_tool_options(
        add("debug", "Open the failing case in cuda-gdb", debug_command, Reads::an_answer));
    add_tool_options(
        add("profile", "Run your answer under Nsight Compute", profile_command, Reads::an_answer));
    CLI::App& trace =
        add("trace", "Draw what your kernel's threads did", trace_command, Reads::an_answer);
    add_tool_options(trace);
    add_page(trace);
    add_diagnose();
    add("search", "Search a sequence database", search_command, Reads::any_workbook);

    add("book", "Build the book", book_command, Reads::any_workbook)
        .add_option("--out", options_.out, "The folder to put it in")
        ->type_name("DIR");

    CLI::App& init =
        add("init", "Make a copy of the workbook to work in", init_command, Reads::own_workbook);
    add_name(init, "A new or empty folder");
    init.add_flag("--no-solutions", options_.no_solutions, "Leave the reference answers out");
    add("update", "Bring a newer workbook into your copy, keeping your edits", update_command,
        Reads::own_workbook)
        .add_option("--from", options_.from, "The newer workbook")
        ->type_name("DIR")
        ->check(needs_folder);
    add_name(add("completion", "Print a script that completes names in a shell", completion_command,
                 Reads::own_workbook),
             "bash, zsh or fish");

    CLI::App& submit =
        add("submit", "Pack your answers to hand in", submit_command, Reads::the_copy);
    submit.add_option("names", options_.names,
                      "Exercises or chapters; by default all that you edited");
    submit.add_option("--out", options_.out, "The file to write")->type_name("FILE");
    add_grade_commands(app_, grading_);
    append(commands_, {"grade", "autograder"});
    add_teaching_commands();

    CLI::App& verify = add("verify", "Prove the workbook's starters, answers and lessons",
                           verify_command, Reads::any_workbook);
    verify.add_option("names", options_.names, "Exercises or chapters; by default all");
    verify.add_option("--match", options_.match,
                      "Only answers whose EXERCISE/VARIANT has this pattern");
    verify.add_flag("--right", options_.only_right, "Only the answers that must pass");
    verify.add_flag("--quick", options_.quick, "With no GPU, leave out the variants that need one");
    verify.add_option("--repeat", options_.repeats, "Judge each answer with this many seeds")
        ->check(CLI::Range(1, 1000));
    add_course_file(verify);
    add_seed(verify);
    add_report_options(verify);

    add_report_options(add("test", "Run every test that can run on this machine", test_command,
                           Reads::any_workbook));
    app_.footer(help_examples(""));  // Last, or the commands would inherit it.
  }

  int run(int argc, char** argv) {
    // What follows "--" is for the debugger, the profiler or a diagnosed program.
    const Strings words(argv, argv + argc);
    const auto dashes = std::ranges::find(words, "--");
    options_.tool_arguments.assign(dashes == words.end() ? dashes : dashes + 1, words.end());
    const bool wants_json = std::find(words.begin(), dashes, "--json") != dashes;
    try {
      if (words.size() > 1 && words[1] == complete_word) {
        return print_completions(syntax_of(app_), {words.begin() + 2, words.end()});
      }
      if (words.size() > 1 && words[1] == "search") {
        return search({words.begin() + 2, words.end()});
      }
      app_.parse(static_cast<int>(dashes - words.begin()), argv);
      if (grading_) {
        return grading_(context(Reads::any_workbook));
      }
      if (handler_ != debug_command && handler_ != profile_command &&
          handler_ != diagnose_command) {
        append(options_.names, options_.tool_arguments);
      }
      if (handler_ == test_command && is_installed()) {
        throw Error{"the tests are not installed. `warpbook verify` proves the course."};
      }
      return handler_(context(reads_));
    } catch (const CLI::CallForHelp&) {
      print(help());
      return 0;
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      // Some versions of the library put the program's name first, as complain() does.
      const std::string message = replace_all(error.what(), "warpbook: ", "");
      return complain(message + advice(words), wants_json);
    } catch (const std::exception& error) {
      return complain(error.what(), wants_json);
    }
  }

 private:
  [[nodiscard]] Context context(Reads reads) const {
    Context made = make_context(options_, reads);
    if (grading_ || reads == Reads::an_answer || handler_ == doctor_command) {
      note(toolkit_advice(made.setup));
    }
    if (!options_.course_file.empty() &&
        (reads == Reads::an_answer || handler_ == verify_command)) {
      if (reads == Reads::an_answer && !options_.solution && options_.from.empty()) {
        throw Error{"--course needs --solution or --from"};
      }
      made = made.with_course_file(options_.course_file);
      made.setup.work = made.setup.build / "answers";  // Private answers stay in their folder.
    }
    return made;
  }

  // The arguments are swsearch's.
  int search(const Strings& arguments) {
    options_.tool_arguments = arguments;
    const bool wants_help = is_one_of("--help", arguments) || is_one_of("-h", arguments);
    const bool is_mine = is_one_of("--mine", arguments) && !wants_help;
    return search_command(context(is_mine ? Reads::an_answer : Reads::any_workbook));
  }

  // Some versions of the library would fold the examples like a paragraph.
  std::string help() {
    CLI::App* command = &app_;
    while (!command->get_subcommands().empty()) {
      command = command->get_subcommands().back();
    }
    const std::string examples = command->get_footer();
    command->footer("");
    return trim(app_.help()) + (examples.empty() ? "" : "\n\n" + examples) + '\n';
  }

  static int complain(const std::string& message, bool wants_json) {
    note("warpbook: " + message + '\n');
    if (wants_json) {
      print_json_error(message);
    }
    return exit_tool_error;
  }

  // For a command line that was not understood.
  [[nodiscard]] std::string advice(const Strings& words) const {
    const auto see_help = [&](std::size_t at) {
      const bool is_command = at < words.size() && is_one_of(words[at], commands_);
      return "\nSee `warpbook " + (is_command ? words[at] + ' ' : "") + "--help`.";
    };
    if (words.size() < 2 || words[1].starts_with('-') || is_one_of(words[1], commands_)) {
      return see_help(1);
    }
    const std::string& word = words[1];
    if (word == "help") {
      return see_help(2);
    }
    if (is_one_of(word, {"watch", "start", "next"})) {
      return "\nFor watch mode, run " + program_name() + " with no command." + see_help(1);
    }
    const std::string command = word == "run" ? "check" : nearest(word, commands_);
    return "\nDid you mean `warpbook " +
           (names_exercises(word) ? "check " + shell_quote(word) : command) + "`?" + see_help(1);
  }

  static bool names_exercises(const std::string& word) {
    try {
      return !make_context({}, Reads::any_workbook).course().select({word}).empty();
    } catch (const std::exception&) {
      return false;
    }
  }

  CLI::App& add(const std::string& name, const std::string& description, Handler handler,
                Reads reads) {
    commands_.push_back(name);
    CLI::App& command = *app_.add_subcommand(name, description)->footer(help_examples(name));
    return *command.callback([this, handler, reads] {
      handler_ = handler;
      reads_ = reads;
    });
  }

  CLI::Option* add_name(CLI::App& command, const std::string& description) {
    return command.add_option("name", options_.names, description)
        ->expected(1)
        ->allow_extra_args(false);
  }

  CLI::Option* add_json(CLI::App& command) {
    return command.add_flag("--json", options_.json, "Print JSON alone");
  }

  void add_seed(CLI::App& command) {
    // Read as text, since the library would take "010" for octal and "-1" for four billion.
    command
        .add_option_function<std::string>(
            "--seed",
            [this](const std::string& text) {
              constexpr std::size_t most_digits = 10;
              if (text.empty() || text.size() > most_digits ||
                  text.find_first_not_of("0123456789") != std::string::npos ||
                  std::stoull(text) > UINT32_MAX) {
                throw CLI::ValidationError{"--seed", "must be a whole number from 0 to 4294967295"};
              }
              options_.seed = static_cast<std::uint32_t>(std::stoull(text));
            },
            "Make the same inputs as an earlier run")
        ->type_name("N");
  }

  void add_answer_options(CLI::App& command) {
    CLI::Option* solution =
        command.add_flag("--solution", options_.solution, "Take the reference answer");
    command.add_option("--from", options_.from, "Take the answer's files from this folder")
        ->type_name("DIR")
        ->check(needs_folder)
        ->excludes(solution);
    add_course_file(command);
    add_seed(command);
  }

  void add_report_options(CLI::App& command) {
    command.add_flag("--tap", options_.tap, "Print TAP, as Meson reads it")
        ->excludes(add_json(command));
    command.add_flag("-v,--verbose", options_.verbose,
                     "Show all that the tools and the answer printed");
  }

  void add_page(CLI::App& command) {
    command.add_option("--out", options_.out, "The page to write")->type_name("FILE");
  }

  void add_diagnose() {
    CLI::App& command = add("diagnose", "Find the faults in any CUDA program", diagnose_command,
                            Reads::any_workbook);
    ProgramRequest& program = options_.program;
    command.add_option("files", program.files, "Its .cu, .cpp and .c files")
        ->type_name("FILE")
        ->required();
    command.add_option("-I", program.include_folders, "A folder with headers")
        ->type_name("DIR")
        ->allow_extra_args(false);
    command.add_option("-D", program.defines, "A macro: NAME or NAME=VALUE")
        ->allow_extra_args(false);
    command.add_option("-l", program.libraries, "A library to link, such as cublas")
        ->allow_extra_args(false);
    command.add_option("--time-limit", program.seconds, "Stop it after this long; by default 20")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.1, 3600.0));
    add_page(command);
    add_json(command);
  }

  CLI::Option* add_course_file(CLI::App& command) {
    return command
        .add_option("--course", options_.course_file,
                    "A course file, for its private exercises and hidden cases")
        ->type_name("FILE");
  }

  void add_teaching_commands() {
    const auto add_out = [&](CLI::App& command, const std::string& description) {
      command.add_option("--out", options_.out, description)
          ->type_name("DIR")
          ->check(needs_folder)
          ->required();
    };
    CLI::App& scaffold =
        add("scaffold", "Start a private exercise", scaffold_command, Reads::any_workbook);
    add_name(scaffold, "CHAPTER/NAME")->required();
    add_course_file(scaffold)->required();

    CLI::App& release = add("release", "Make or refresh the copy that a class gets",
                            release_command, Reads::any_workbook);
    add_course_file(release)->required();
    add_out(release, "A new or empty folder, or that of an earlier release");

    CLI::App& similarity = add("similarity", "Export a class's answers for JPlag, MOSS or Dolos",
                               similarity_command, Reads::any_workbook);
    similarity
        .add_option("graded", options_.names,
                    "The folder that grade wrote, and then those of earlier terms")
        ->type_name("DIR")
        ->required();
    add_course_file(similarity);
    add_out(similarity, "A new or empty folder, or that of an earlier export");
  }

  void add_tool_options(CLI::App& command) {
    add_name(command, "The exercise");
    add_answer_options(command);
  }

  CLI::App app_{"Warpbook: CUDA exercises, graded on your GPU.", "warpbook"};
  Options options_;
  Handler handler_ = watch_command;
  Reads reads_ = Reads::an_answer;
  GradeAction grading_;
  Strings commands_;
};

}  // namespace

int run_command_line(int argc, char** argv) {
  if (const auto status = run_as_agent({argv, argv + argc})) {
    return *status;
  }
  return CommandLine{}.run(argc, argv);
}

}  // namespace warpbook
