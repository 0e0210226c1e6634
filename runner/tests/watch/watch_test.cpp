// The real program in a real terminal.
#include <csignal>
#include <fstream>
#include <thread>

#include "tmux.hpp"

namespace warpbook::test {
namespace {

void save_in_place(const Bench& bench, const Path& file, const std::string& text) {
  std::ofstream{bench.path(file)} << text;
}

// An answer that writes down its process and never returns.
pid_t start_endless_run(const Bench& bench) {
  const Path mark = bench.path("../running");
  fs::remove(mark);
  bench.write(sum_answer,
              sum_with("FILE* f = fopen(\"" + mark.string() +
                           R"(", "w"); fprintf(f, "%d\n", getpid()); fclose(f); for (;;) pause();)",
                       "#include <stdio.h>\n#include <unistd.h>"));
  REQUIRE(eventually([&] { return read_output(mark).ends_with('\n'); }));
  return std::stoi(read_output(mark));
}

bool comes_to_an_end(pid_t process) {
  return eventually([&] { return ::kill(process, 0) != 0; });
}

// So that only a cancellation can end a run.
void lift_time_limit(const Bench& bench) {
  bench.edit(sum_manifest, "title", "time_limit = 600\ntitle");
}

TEST_CASE("a learner saves, takes hints, passes, reads on, resets and quits" * needs_tmux) {
  Bench bench;
  lift_time_limit(bench);
  Tmux tmux{bench};
  tmux.start();
  tmux.expect("FAILED toy_sum");
  tmux.expect("toy_sum: Add two numbers Edit: " + sum_answer.string());
  tmux.expect("compile ok | inspect ok | run failed");
  tmux.expect("] 0/3 done");
  CHECK(lines_of(tmux.screen()).at(23) ==
        "e:why  h:hint  l:list  t:lesson  o:output  s:solution  r:reset  c:check  q:quit");
  CHECK(contains(tmux.command({"capture-pane", "-p", "-e"}), "\033[31m"));

  tmux.press("n");
  tmux.expect("This exercise has not passed yet.");
  tmux.press("h");
  tmux.expect("Hint 1 of 3 for toy_sum: A nudge.");
  CHECK_FALSE(tmux.shows("The idea."));
  tmux.press("h");
  tmux.expect("Hint 2 of 3 for toy_sum: The idea.");
  tmux.press("e");
  tmux.expect("Diagnosis: wrong-result");
  tmux.press("q");
  tmux.press("t");
  tmux.expect("## Adding Write toy_sum.cpp.");
  tmux.press("q");
  tmux.press("s");
  tmux.expect("Show its answer anyway?");
  tmux.press("n");
  tmux.expect("Each time you save");
  CHECK_FALSE(tmux.shows("The operator"));

  save_in_place(bench, sum_answer, sum_with("return a + misspelt;"));
  tmux.expect("compile failed");
  tmux.press("o");
  tmux.expect("Full output: toy_sum");
  tmux.press("G");
  tmux.expect("Output of the compile stage:");

  const pid_t endless = start_endless_run(bench);
  tmux.expect("inspect ok | run...");
  tmux.expect(" s | sanitize");
  // As Vim saves: the old file is moved away, and for a moment there is none.
  fs::rename(bench.path(sum_answer), bench.path(sum_answer.string() + "~"));
  CHECK(comes_to_an_end(endless));
  const std::string mine = sum_with("return b + a;");
  bench.write(sum_answer, mine);
  tmux.expect("PASSED toy_sum");
  tmux.expect("Press s for the walkthrough.");
  tmux.expect("] 1/3 done");
  CHECK(bench.run({"list"}).says("done toy_sum"));

  tmux.press("s");
  tmux.expect("The operator does it all.");
  tmux.expect("-int toy_sum(int a, int b) { return b + a; } +int toy_sum");
  tmux.press("Escape");
  tmux.expect("PASSED toy_sum");
  tmux.press("n");
  tmux.expect("toy_larger: ");
  tmux.press("l");
  tmux.expect("done toy_sum Add two numbers > toy_larger");
  tmux.press("Up");
  tmux.press("Enter");
  tmux.expect("toy_sum: Add two numbers");

  tmux.press("r");
  tmux.expect("Start toy_sum afresh?");
  CHECK(read_output(bench.path(sum_answer)) == mine);
  tmux.press("y");
  tmux.expect("Your version is kept in .warpbook/backups/toy_sum/1");
  tmux.expect("] 0/3 done");
  CHECK(read_output(bench.path(".warpbook/backups/toy_sum/1/toy_sum.cpp")) == mine);
  CHECK(contains(read_output(bench.path(sum_answer)), "a - b"));

  tmux.press("q");
  CHECK(tmux.expect_shell() == "0");
  CHECK(tmux.shows("to go on with toy_sum."));
}

TEST_CASE("with no GPU and no colour, the learner goes on and later resumes" * needs_tmux) {
  Bench bench;
  bench.remove_gpu();
  Tmux tmux{bench};
  tmux.start("", "NO_COLOR=1");
  tmux.expect("NOT RUN toy_sum");
  tmux.expect("] 0/3 done, 1 not run");
  CHECK_FALSE(contains(tmux.command({"capture-pane", "-p", "-e"}), "\033"));
  tmux.press("n");
  tmux.expect("toy_larger: ");
  tmux.press("q");
  tmux.expect_shell();

  const Reply list = bench.run({"list", "--json"});
  CHECK(list.json("/exercises/0/not_run") == "true");
  CHECK(list.json("/exercises/0/done") == "false");
  CHECK(bench.run({"hint"}).says("for toy_larger"));
  tmux.start();
  tmux.expect("toy_larger: ");
  tmux.press("l");
  tmux.expect("not run toy_sum");
}

TEST_CASE("the terminal is given back, and the run ended, however watch mode ends" * needs_tmux) {
  Bench bench;
  lift_time_limit(bench);
  Tmux tmux{bench};
  tmux.start();
  tmux.expect("q:quit");
  const pid_t endless = start_endless_run(bench);

  tmux.press("C-z");
  tmux.expect_shell();
  tmux.type_line("fg");
  tmux.expect("q:quit");
  tmux.press("h");
  tmux.expect("A nudge.");
  tmux.press("C-c");
  CHECK(tmux.expect_shell() == "130");
  CHECK(comes_to_an_end(endless));

  for (const int signal : {SIGTERM, SIGHUP}) {
    tmux.start();
    tmux.expect("q:quit");
    ::kill(tmux.program(), signal);
    CHECK(tmux.expect_shell() == std::to_string(128 + signal));
  }
}

TEST_CASE("a save, and quitting, each take the check out of a launcher's queue" * needs_tmux) {
  Bench bench;
  bench.write("../launcher", R"(queue=${0%/*}/queue
trap 'echo left >>"$queue"; exit 1' TERM
echo joined >>"$queue"
until rm "$queue-is-free"; do sleep 0.1; done 2>/dev/null
exec "$@"
)");
  bench.variables["WARPBOOK_LAUNCHER"] = "sh " + shell_quote(bench.path("../launcher").string());
  Strings events;
  const auto expect_queue = [&](const Strings& more) {
    append(events, more);
    REQUIRE(eventually([&] { return lines_of(read_output(bench.path("../queue"))) == events; }));
  };
  Tmux tmux{bench};
  tmux.start();
  expect_queue({"joined"});
  tmux.expect("WARPBOOK_LAUNCHER, which may have to wait in a queue.");
  // The first check has yet to read the files, so it keeps its place and sees this save.
  bench.solve("toy_sum");
  for (const char* hint : {"A nudge.", "The idea."}) {  // It looks at the files between two keys.
    tmux.press("h");
    tmux.expect(hint);
  }
  std::this_thread::sleep_for(std::chrono::milliseconds{500});  // A save takes 25 to settle.
  tmux.press("h");
  tmux.expect("Hint 3 of 3");
  bench.write("../queue-is-free", "");
  tmux.expect("PASSED toy_sum");
  CHECK_FALSE(tmux.shows("WARPBOOK_LAUNCHER"));

  tmux.press("c");
  expect_queue({"joined"});
  tmux.expect("inspect ok | run...");
  bench.write(sum_answer, sum_with("return b + a;"));
  expect_queue({"left", "joined"});
  tmux.press("q");
  expect_queue({"left"});
  CHECK(tmux.expect_shell() == "0");
}

TEST_CASE("an exercise that was not begun opens with its part of the lesson" * needs_tmux) {
  Bench bench;
  bench.settings["nvcc"] = "";
  bench.write("chapters/01_numbers/README.md",
              "# Numbers\n## Adding\nOn sums.\n### Your turn: `toy_sum`\n"
              "## Signs\nOn signs.\n## Comparing\n### Your turn: `toy_larger`\n## Questions\n" +
                  join(Strings(40, "More."), "\n\n"));
  Tmux tmux{bench};
  tmux.start();
  tmux.expect("Read as far as \"Your turn: toy_sum\", then press q.");
  tmux.expect("# Numbers ## Adding On sums.");
  save_in_place(bench, sum_answer, sum_with("return a + b;"));
  tmux.expect("NOT RUN");

  tmux.press("n");
  tmux.expect("Read as far as \"Your turn: toy_larger\"");
  CHECK(lines_of(tmux.screen()).at(3) == "## Signs");
  tmux.press("q");
  tmux.expect("q:quit");

  for (const char* key : {"l", "Up", "Enter"}) {
    tmux.press(key);
  }
  tmux.expect("toy_sum: Add two numbers Edit:");
}

TEST_CASE("long text scrolls, the screen follows a resize, and a paste is no keys" * needs_tmux) {
  Bench bench;
  bench.settings["nvcc"] = "";
  std::string lesson = "## Adding\n";
  for (int i = 1; i <= 60; ++i) {
    lesson += "\nParagraph " + std::to_string(i) + " \033[2J.\n";
  }
  bench.write("chapters/01_numbers/README.md", lesson);
  Tmux tmux{bench};
  tmux.start();
  tmux.expect("NOT RUN");
  tmux.command({"set-buffer", "hq"});
  tmux.command({"paste-buffer", "-p"});
  tmux.press("t");
  tmux.expect("Paragraph 1 ?[2J.");
  tmux.expect("rows 1-19 of 121");
  tmux.press("Space");
  tmux.expect("rows 19-37 of 121");
  tmux.command({"resize-window", "-x", "120", "-y", "40"});
  tmux.expect("rows 19-53 of 121");
  CHECK(lines_of(tmux.screen()).at(2) == std::string(120, '-'));
  tmux.command({"resize-window", "-x", "12", "-y", "3"});
  tmux.expect("q:back");
  tmux.press("q");
  tmux.expect("q:quit");
  tmux.command({"resize-window", "-x", "80", "-y", "24"});
  tmux.expect("toy_sum: Add two numbers");
  CHECK_FALSE(tmux.shows("Hint"));
}

TEST_CASE("a broken manifest or a lost file is shown, and can be mended" * needs_tmux) {
  Bench bench;
  bench.settings["nvcc"] = "";
  bench.edit(sum_manifest, "title =", "title");
  Tmux tmux{bench};
  tmux.start();
  tmux.expect("ERROR toy_sum");
  bench.edit(sum_manifest, "title", "title =");
  tmux.expect("NOT RUN toy_sum");

  bench.remove(sum_answer);
  tmux.expect("Press r to get the starter back.");
  tmux.press("r");
  tmux.press("y");
  tmux.expect("NOT RUN toy_sum");
}

TEST_CASE("on a terminal, solution asks first, and --json is no watch mode" * needs_tmux) {
  Bench bench;
  bench.settings["nvcc"] = "";
  Tmux tmux{bench};
  tmux.start("solution");
  tmux.expect("You have not passed toy_sum yet. Show its answer anyway? [y/N]");
  tmux.press("Enter");
  tmux.expect("hint toy_sum");
  CHECK_FALSE(tmux.shows("The operator"));
  tmux.start("solution toy_larger");
  tmux.expect("You have not passed toy_larger yet.");
  tmux.type_line("Y");
  tmux.expect("+++ solutions/01_numbers/toy_larger/toy_larger.cpp");
  tmux.start("--json");
  tmux.expect(R"("name": "compile")");
  CHECK(tmux.expect_shell() == "3");
}

}  // namespace
}  // namespace warpbook::test
