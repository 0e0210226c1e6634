#include "judge/trace/examine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/inspect/rules.hpp"
#include "judge/trace/analysis/faults.hpp"
#include "judge/trace/analysis/technique.hpp"
#include "machine/slots.hpp"
#include "platform/pattern.hpp"

namespace warpbook::trace {
namespace {

// The first of the answer's CUDA functions that fits the pattern and is not intercepted.
std::string unwatched(const Build& build, const Strings& symbols, const Pattern& pattern) {
  const auto found = std::ranges::find_if(symbols, [&](const std::string& name) {
    return contains(name, "cu") && pattern.search(name) &&
           !is_one_of(name, build.machine().setup().wrapped);
  });
  return found == symbols.end() ? "" : *found;
}

// A call that we do not see may launch a kernel, or order two streams that seem to race.
void allow_for_unwatched_calls(const Build& build, Faults& faults) {
  static const Pattern launches{R"(^(\w+_ptsz|cuLaunch\w+|cuGraphLaunch)$)"};
  static const Pattern orders{
      R"(^(\w+_ptds|cuda(Memcpy|LaunchHostFunc|StreamAddCallback|WaitExternal)\w*|cu(?!da)\w+)$)"};
  const auto drop_stream_races = [&] {
    return std::erase_if(faults.findings, [](const Finding& finding) {
      return is_one_of(finding.diagnosis.id, {"stream-race", "host-race"});
    });
  };
  const Finished listed = build.undefined_symbols();
  if (!listed.succeeded()) {
    drop_stream_races();
    faults.why_incomplete = "nm, which lists the program's CUDA calls, " + failure_of(listed);
    return;
  }
  const Strings symbols = symbol_names(listed.output);
  std::string function = unwatched(build, symbols, launches);
  if (const std::string other = unwatched(build, symbols, orders);
      !other.empty() && drop_stream_races() > 0) {
    function = other;
  }
  if (!function.empty()) {
    faults.why_incomplete = "The trace cannot follow " + function + ".";
  }
}

// A check may also object to how a traced kernel runs, as to its number of registers. That says
// nothing about the answer, and what ran until then has been recorded.
std::string why_unfinished(const Recording& recording) {
  for (const Diagnosis& failure : recording.failures()) {
    if (failure.meaning().rank < Rank::cause || failure.meaning().has(may_be_debug_build) ||
        failure.meaning().has(ends_process)) {
      return fmt::format("The build that records a trace did not get through \"{}\". {}",
                         failure.case_name, failure.message);
    }
  }
  return recording.problem();
}

StageResult result_of(const Recording& recording, std::optional<Diagnosis> diagnosis,
                      const std::string& why_incomplete) {
  StageResult result{Stage::trace, why_incomplete.empty() ? Verdict::passed : Verdict::not_run,
                     why_incomplete};
  result.output = why_incomplete.empty() ? "" : recording.output();
  if (diagnosis) {
    result.fail(std::move(*diagnosis));
  }
  return result;
}

}  // namespace

Examination examine_faults(const Build& build, std::uint32_t seed, const std::vector<Case>& cases) {
  const Recording recording{build, Flavour::faults, seed, cases};
  Faults faults;
  in_core_slot([&] {
    faults = find_faults(recording.calls(), recording.sites(), build.answer(), recording.locate());
  });
  allow_for_unwatched_calls(build, faults);

  // The traced build does two things that a GPU may do and seldom does. One of them is to blame for
  // a failure if a build without it passes.
  const auto blame = [&](Flavour without, const char* id, const char* message, const char* how) {
    const Recording control{build, without, seed, cases};
    if (control.failures().empty() && control.problem().empty()) {
      Diagnosis diagnosis = recording.failures().front();
      diagnosis.id = id;
      diagnosis.message = message;
      diagnosis.evidence.emplace_back(how);
      faults.findings.push_back({diagnosis});
    }
  };
  const auto is_unexplained = [&] {
    return faults.findings.empty() && !recording.failures().empty() &&
           faults.why_incomplete.empty();
  };
  if (is_unexplained() && faults.used_active_mask) {
    blame(Flavour::faults_with_whole_warps, "active-mask",
          "The result is right only if __activemask() returns the whole warp, and it need not.",
          "That is from a build in which it returns the calling lane alone.");
  }
  if (is_unexplained() && faults.used_order_of_lanes &&
      !recording.failures().front().meaning().has(may_be_load)) {
    blame(Flavour::faults_with_plain_atomics, "atomic-order",
          "The result is right only if an atomic serves the lanes of a warp in their order, and it "
          "need not.",
          "That is from a build in which it serves the odd lanes first.");
  }
  const std::vector<Finding>& findings = faults.findings;
  return {
      result_of(recording,
                findings.empty() ? std::nullopt : std::optional{findings.front().diagnosis},
                faults.why_incomplete.empty() ? why_unfinished(recording) : faults.why_incomplete),
      findings};
}

StageResult examine_technique(const Recording& counted, const Exercise& exercise) {
  std::string problem = gap_in(counted.calls(), counted.sites());
  problem = problem.empty() ? why_unfinished(counted) : problem;
  try {
    std::optional<Diagnosis> diagnosis;
    if (problem.empty()) {
      in_core_slot(
          [&] { diagnosis = check_technique(counted.calls(), counted.sites(), exercise); });
    }
    return result_of(counted, std::move(diagnosis), problem);
  } catch (const Incomplete& reason) {
    return result_of(counted, std::nullopt, reason.what());
  }
}

}  // namespace warpbook::trace
