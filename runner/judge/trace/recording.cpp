#include "judge/trace/recording.hpp"

#include <algorithm>

#include "judge/trace/analysis/technique.hpp"
#include "judge/trace/rewrite/instrument.hpp"
#include "platform/encoding.hpp"

namespace warpbook::trace {

Recording::Recording(const Build& build, Flavour flavour, std::uint32_t seed,
                     std::vector<Case> cases)
    : build_{&build},
      flavour_{std::array{"traced", "traced_whole", "traced_plain", "counted"}.at(
          static_cast<std::size_t>(flavour))} {
  const bool counts = flavour == Flavour::counts;
  Instrumentation options{read_output(build.machine().setup().build / Setup::recorder_target()),
                          !counts, flavour == Flavour::faults,
                          flavour <= Flavour::faults_with_whole_warps};
  for (const Technique& technique :
       counts ? instructions_to_run(build.exercise()) : std::vector<Technique>{}) {
    options.marked.push_back(technique.instruction);
  }
  options.records_all_sources =
      counts && std::ranges::any_of(build.exercise().limits, [](const TraceLimit& limit) {
        return limit.measure >= Measure::shared_loads_per_element;
      });
  const auto measures = [&](Measure measure) {
    return counts && std::ranges::count(build.exercise().limits, measure, &TraceLimit::measure) > 0;
  };
  options.starts_blocks_late = measures(Measure::waiting_blocks);
  options.records_bit_tests = measures(Measure::bit_tests_per_element);
  options.has_other_files = build.sources({".cu"}).size() > 1;
  // A build is kept, and its sites are numbered by the rules that it was made for.
  flavour_ += options.marked.empty() ? "" : '_' + fingerprint(join(options.marked, "\n"));
  flavour_ += options.records_all_sources ? "_sources" : "";
  flavour_ += options.starts_blocks_late ? "_late" : "";
  flavour_ += options.records_bit_tests ? "_bits" : "";
  const Finished built = build.build_traced(flavour_, counts, [&](const std::string& text) {
    return instrument(text, options, build.answer(), sites_);
  });
  if (!built.succeeded()) {
    problem_ = "The build that records a trace " + failure_of(built);
    output_ = excerpt(built.output);
    return;
  }
  constexpr double slowdown = 6;
  while (!cases.empty()) {
    const StageResult result =
        run_once({Stage::trace, {seed}, cases, flavour_, {}, slowdown, false});
    const auto failed =
        std::ranges::find(cases, result.diagnosis ? result.diagnosis->case_name : "", &Case::name);
    output_ = result.output;
    // The limit is for each case. One that found the log partly filled starts again with a new one.
    if (is_full() && failed != cases.begin() && failed != cases.end()) {
      std::erase_if(calls_, [&](const Call& call) { return call.case_name == failed->name; });
      cases.erase(cases.begin(), failed);
      continue;
    }
    if (result.diagnosis) {
      failures_.push_back(*result.diagnosis);
    } else if (result.verdict != Verdict::passed) {
      problem_ = result.reason;
    }
    // After a crash or a hang, the other cases would most likely end the same way.
    const bool goes_on =
        failed != cases.end() && !is_full() && !failures_.back().meaning().has(may_be_debug_build);
    cases.erase(cases.begin(), goes_on ? failed + 1 : cases.end());
  }
}

StageResult Recording::run_once(Run run) {
  // In the sandbox the answer can write to this file alone, and cannot put another in its place.
  run.trace_file = build_->workspace().folder() / flavour_ / "log";
  write_file(run.trace_file, "");
  StageResult result = run_cases(*build_, run);
  const MappedFile& log = logs_.emplace_back(run.trace_file);
  fs::remove(run.trace_file);
  std::ranges::move(read_calls(log.bytes().substr(0, 2 * harness::access_log::most_bytes)),
                    std::back_inserter(calls_));
  if (result.verdict == Verdict::passed && !is_whole(log.bytes())) {
    return {Stage::trace, Verdict::not_run, "The program's trace did not arrive whole."};
  }
  return result;
}

bool Recording::is_full() const {
  return !calls_.empty() && !calls_.back().events.empty() &&
         calls_.back().events.back().entry->op == Op::too_large;
}

Locate Recording::locate() const {
  return [this](const std::vector<std::uint64_t>& call_site) {
    return warpbook::locate(*build_, flavour_, call_site);
  };
}

}  // namespace warpbook::trace
