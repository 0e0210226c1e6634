// The check for `warpbook diagnose`. It knows no right values, so it looks only at how the program
// ends and at its CUDA calls.
#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "harness/harness.hpp"
#include "harness/referee/diagnose/calls.hpp"
#include "harness/referee/report.hpp"
#include "harness/referee/state.hpp"
#include "program/caller.hpp"

using namespace harness;

namespace {

// The calls that CUDA refused. With `only_unseen`, not those whose error the program then asked
// for.
std::vector<Finding> refusals(const Trace& trace, bool only_unseen) {
  constexpr std::size_t most = 20;
  std::vector<Finding> findings;
  const auto add = [&](cudaError_t status, const std::optional<Finding>& finding) {
    const bool was_seen = std::ranges::count(trace.errors_read, status) > 0;
    if (finding && !(only_unseen && was_seen) && findings.size() < most &&
        std::ranges::count(findings, finding->site, &Finding::site) == 0) {
      findings.push_back(*finding);
    }
  };
  for (const FailedCall& call : trace.failures) {
    add(call.status, refused_call(call));
  }
  for (const Launch& launch : trace.launches) {
    add(launch.status,
        launch.status == cudaSuccess ? std::nullopt : std::optional{refused_launch(launch)});
  }
  return findings;
}

}  // namespace

TEST_CASE("the program") {
  const char* const json = std::getenv("WARPBOOK_PROGRAM");
  const auto program = nlohmann::json::parse(json == nullptr ? "" : json);
  int status = 0;
  const auto run = [&] {
    status = remote<run_main>(program.at("folder"), program.at("arguments"));
  };
  Trace trace = call("", run, {.needs_kernel = false, .forbid_errors = false}).trace;
  ++state().assertions;
  if (state().stage == Stage::sanitize) {
    return;  // The sanitizer has the word.
  }

  trace.reset_device = false;  // A whole program may do that.
  if (const cudaError_t crash = remote<service::synchronize>(); crash != cudaSuccess) {
    fail(diagnose_calls(trace, crash, {}).value_or(Finding{"kernel-crash", "A kernel crashed."}));
  }
  if (const std::vector<Finding> causes = refusals(trace, false); status != 0 && !causes.empty()) {
    fail(causes.front());
  }
  // The runner looks at each one's line, to see whether its result is used.
  std::ranges::for_each(refusals(trace, true), report::warning);
  require(status == 0, "exit-status", text("The program ended with the exit status ", status, '.'));
}
