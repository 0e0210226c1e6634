// The referee: the program that a check is linked into. It has no learner's code.
//
//     WARPBOOK_PLAN=... REFEREE [SANITIZER OPTION...] SUBJECT
//
// It starts the subject. For each seed it runs the plan's cases in order, stops at the first that
// does not pass, and reports as it goes.
#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS
#include <doctest/doctest.h>

#include <sys/prctl.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "harness/referee/experiment.hpp"
#include "harness/referee/gpu.hpp"
#include "harness/referee/outcome.hpp"
#include "harness/referee/plan.hpp"
#include "harness/referee/quiet_reporter.hpp"
#include "harness/referee/report.hpp"
#include "harness/referee/state.hpp"
#include "harness/referee/subject.hpp"

namespace harness {
namespace {

Ending ending;

// Turns what doctest sees of a case into an Ending.
class Listener : public QuietReporter {
 public:
  explicit Listener(const doctest::ContextOptions& /*options*/) {}

  void log_assert(const doctest::AssertData& data) override {
    ++state().assertions;
    if (data.m_failed) {
      failed(text("Expected ", data.m_expr, ", which came to ", data.m_decomp.c_str(), '.'));
    }
  }

  void log_message(const doctest::MessageData& data) override {
    if ((data.m_severity & doctest::assertType::is_warn) == 0) {
      failed(data.m_string.c_str());
    }
  }

  // doctest calls this from its catch block, so the exception is still at hand.
  void test_case_exception(const doctest::TestCaseException& exception) override {
    try {
      throw;
    } catch (const Failure& failure) {
      ending.failure = ending.failure.value_or(failure.finding);
    } catch (const Abandoned& abandoned) {
      ending.abandoned = abandoned;
    } catch (...) {
      ending.abandoned = {"error", text("the check threw: ", exception.error_string.c_str())};
    }
  }

 private:
  static void failed(const std::string& evidence) {
    if (!ending.failure) {
      ending.failure = {plain_mismatch, "The result is not right.", {evidence}, {}, state().input};
    }
  }
};

struct Case {
  std::string name;
  int number;  // In doctest's list, from 1.
  const Plan* plan;
  std::uint64_t seed;
};

std::mt19937_64 generator_for(const Case& test) {
  std::vector<std::uint32_t> entropy(test.name.begin(), test.name.end());
  entropy.push_back(static_cast<std::uint32_t>(test.seed));
  entropy.push_back(static_cast<std::uint32_t>(test.seed >> 32U));
  // A seed can be worked out from the inputs that it gave. An answer must not foresee those that it
  // is timed on, so they are new in every run.
  if (test.plan->stage == Stage::time) {
    std::random_device device;
    entropy = {device(), device(), device(), device()};
  }
  std::seed_seq seeds(entropy.begin(), entropy.end());
  return std::mt19937_64{seeds};
}

Ending run_once(const Case& test, const Poisoned& poisoned, bool is_experiment) {
  state() = {test.plan->stage, generator_for(test),      poisoned,
             is_experiment,    test.plan->is_under_tool, test.name};
  ending = {};

  doctest::Context context;
  context.setOption("reporters", "warpbook");
  context.setOption("order-by", "none");
  context.setOption("first", test.number);
  context.setOption("last", test.number);
  context.setOption("success", true);
  context.setOption("no-breaks", true);
  context.run();
  if (const auto& early_end = subject().ending()) {
    if (is_experiment) {
      return {.abandoned = {{"not_run", "the subject has ended"}}};
    }
    // A fault that was already found stands, whatever a smaller input then did to the process.
    return state().first_finding ? Ending{state().first_finding} : *early_end;
  }
  if (!ending.failure && !ending.abandoned && state().assertions == 0) {
    ending.abandoned = {"error", "the case asserts nothing"};
  }
  return ending;
}

void look_for_cause(const Case& test, Finding& failure) {
  const Finding original = state().first_finding.value_or(failure);
  const auto cause = find_cause(original, [&](const Poisoned& poisoned) {
    if (gpu_is_ruined()) {
      return Repeat{};
    }
    const Ending again = run_once(test, poisoned, true);
    return Repeat{!again.failure && !again.abandoned, again.failure};
  });
  if (cause) {
    failure.id = cause->id;
    failure.message = cause->message;
    failure.evidence.insert(failure.evidence.end(), cause->evidence.begin(), cause->evidence.end());
    report::finding(failure);
  }
}

// Returns whether to go on with the next case.
bool run_and_report(const Case& test) {
  report::case_began(test.name);
  Ending result = run_once(test, Poisoned::everywhere(), false);
  if (result.failure) {
    const bool has_ended = subject().ending() && !state().first_finding;
    (has_ended ? report::early_end : report::finding)(*result.failure);
    // An output that is added to keeps its NaN, which can look like one that was never written.
    const bool cause_is_open =
        result.failure->id == plain_mismatch || result.failure->id == "unwritten-output";
    if (cause_is_open && test.plan->stage == Stage::run && state().calls > 0 &&
        test.plan->finds_causes) {
      look_for_cause(test, *result.failure);
    }
    report::case_ended("failed", "");
    return false;
  }
  const Abandoned end = result.abandoned.value_or(Abandoned{"passed", ""});
  report::case_ended(end.verdict, end.reason);
  return !result.abandoned || std::string_view{end.verdict} == "skipped";
}

// For a subject that ended before the first case, or that did not end well after the last.
bool report_early_end() {
  const std::optional<Ending>& end = subject().ending();
  if (end && end->failure) {
    report::early_end(*end->failure);
  } else if (end && end->abandoned) {
    report::case_ended(end->abandoned->verdict, end->abandoned->reason);
  }
  return end.has_value();
}

bool run_cases(const Plan& plan, const std::vector<std::string>& names) {
  for (std::uint64_t round = 0; round < plan.seed_count; ++round) {
    for (const std::string& name : plan.cases) {
      const auto found = std::ranges::find(names, name);
      if (found == names.end() ||
          !run_and_report({name, static_cast<int>(found - names.begin()) + 1, &plan,
                           plan.first_seed + round})) {
        return false;
      }
    }
  }
  return true;
}

bool run(const std::vector<std::string>& command) {
  const Plan plan = take_plan();
  if (plan.is_under_tool) {
    report::switch_off();
  } else {
    ::prctl(PR_SET_DUMPABLE, 0);  // No other process of this user's may now read or trace us.
    std::signal(SIGIO, SIG_IGN);  // The one signal that confine.cpp leaves to a subject.
  }
  doctest::registerReporter<Listener>("warpbook", 0, true);
  std::vector<std::string> names;
  for (const auto& test : doctest::detail::getRegisteredTests()) {
    names.emplace_back(test.m_name);
  }
  report::registered(names);

  start_subject(command, plan);
  // The subject can write to the driver's cache of compiled PTX, so our kernels must not come from
  // it.
  ::setenv("CUDA_CACHE_DISABLE", "1", 1);
  if (report_early_end()) {
    return false;
  }
  const bool passed = run_cases(plan, names);
  state() = {};
  subject().finish();  // Also after a failure, so that a sanitizer gets to its summary.
  if (!passed || report_early_end()) {
    return false;
  }
  report::finished();
  return true;
}

}  // namespace
}  // namespace harness

int main(int argc, char** argv) {
  try {
    return argc > 1 && harness::run({argv + 1, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
