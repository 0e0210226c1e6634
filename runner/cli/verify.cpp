// The commands that test the workbook itself: verify and test.
#include "verify/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/screen.hpp"
#include "cli/terminal.hpp"
#include "platform/error.hpp"
#include "verify/tap.hpp"

namespace warpbook {
namespace {

std::vector<Proof> verify_with_progress(const Context& context, const Course& course, bool quick) {
  const Options& options = context.options;
  const auto show = [](const Proof& proof, std::size_t done, std::size_t total) {
    constexpr std::size_t line_every = 25;  // For a log, which has no status line.
    // A run that is stopped never gets to its summary, so a failure says why at once.
    const bool has_failed = proof.verdict == Verdict::failed;
    if (has_failed || done % line_every == 0) {
      note(fmt::format("[{}/{}] {} {}{}\n", done, total, proof.name, name_of(proof.verdict),
                       has_failed ? ": " + trim(proof.detail) : ""));
    }
    show_status(fmt::format("[{}/{}] {}", done, total, proof.name));
  };
  return verify(context.setup, course,
                {options.names, options.match, options.only_right, quick,
                 options.seed.value_or(fresh_seed()), options.repeats, note, show});
}

void print_summary(std::span<const Proof> proofs, bool verbose) {
  std::map<std::string, int> skipped_because;
  for (const Proof& proof : proofs) {
    if (proof.verdict == Verdict::not_run) {
      ++skipped_because[proof.detail];
    } else if (proof.verdict != Verdict::passed) {
      print(Verdict::failed, "NOT AS EXPECTED",
            fmt::format("  {}\n{}\n", proof.name, trim(proof.detail)));
      print(proof.result ? render(*proof.result, "", verbose).text() + '\n' : "\n");
    } else if (verbose) {
      print(Verdict::passed, "as expected", "  " + proof.name + '\n');
    }
  }
  for (const auto& [reason, count] : skipped_because) {
    print(Verdict::not_run, "SKIPPED",
          fmt::format("  {} could not run, or not to the end:\n{}\n", count, fold(reason)));
  }
  const Tally tally{proofs};
  print(
      fmt::format("{} passed, {} failed, {} skipped\n", tally.passed, tally.failed, tally.skipped));
}

// With `skips_are_fine`, the status says only whether anything failed.
int report(const Options& options, std::span<const Proof> proofs, bool skips_are_fine) {
  if (options.json) {
    print_json(proofs);
  } else if (options.tap) {
    print(write_tap(proofs));
  } else {
    print_summary(proofs, options.verbose);
  }
  const Tally tally{proofs};
  if (tally.failed > 0) {
    return exit_status(Verdict::failed);
  }
  return exit_status(tally.skipped > 0 && !skips_are_fine ? Verdict::not_run : Verdict::passed);
}

}  // namespace

int verify_command(const Context& context) {
  std::vector<Proof> proofs =
      verify_with_progress(context, context.course(), context.options.quick);
  return report(context.options, proofs, context.options.tap);
}

int test_command(const Context& context) {
  const Setup& setup = context.setup;
  if (const auto problem = setup.make({"all"}, note)) {
    throw Error{"the tests do not build: " + *problem};
  }
  std::vector<Proof> proofs;
  const auto add = [&](std::vector<Proof> more) {
    std::ranges::move(more, std::back_inserter(proofs));
  };
  for (const std::string& test : setup.tests) {
    const std::string name = Path{test}.stem();
    note(fmt::format("Running {}...\n", name));
    add(read_tap(name, run({{test},
                            setup.source,
                            {{"WARPBOOK_DATA", setup.source / "data"}},
                            std::chrono::hours{1}})));
  }
  for (const std::string& course : setup.courses) {
    note(fmt::format("Verifying {}...\n", display(Path{course} / "chapters")));
    add(verify_with_progress(context, Course{course}, true));
  }
  return report(context.options, proofs, true);
}

}  // namespace warpbook
