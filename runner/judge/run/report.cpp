#include "judge/run/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "platform/encoding.hpp"

namespace warpbook {
namespace {

using SortedJson = nlohmann::json;

// A diagnosis, with the call stack that it came from.
struct Located {
  Diagnosis diagnosis;
  std::vector<std::uint64_t> site;
};

// The events of checks/harness/referee/report.hpp, added up.
struct Report {
  bool finished = false;
  std::optional<Strings> registered;
  std::vector<CaseResult> ended;
  std::vector<Timing> timings;
  std::string current_case;
  std::string input;
  std::optional<Located> finding;
  std::vector<Located> warnings;
  std::string first_finding;
  std::string printed;  // By the answer, and by the check itself.
  std::string sanitizer_log;
  std::map<std::string, std::string>
      pictures;  // Each case's last. They are long, so stay unparsed.

  // Field by field: GCC 12 destroys members twice if an exception leaves a nested braced list.
  [[nodiscard]] Located located(const SortedJson& event) const {
    Located found{};
    event.at("id").get_to(found.diagnosis.id);
    event.at("message").get_to(found.diagnosis.message);
    event.at("evidence").get_to(found.diagnosis.evidence);
    event.at("input").get_to(found.diagnosis.input);
    event.at("site").get_to(found.site);
    found.diagnosis.case_name = current_case;
    return found;
  }

  void end_case(const std::string& verdict, const std::string& reason) {
    CaseResult result{std::exchange(current_case, ""), Verdict::not_run, verdict == "skipped",
                      reason};
    for (const Verdict known : {Verdict::passed, Verdict::failed, Verdict::error}) {
      result.verdict = verdict == name_of(known) ? known : result.verdict;
    }
    ended.push_back(std::move(result));
    input.clear();
  }

  void add(const SortedJson& event) {
    const std::string kind = event.at("event");
    finished = finished || kind == "finished";
    if (kind == "registered") {
      registered = event.at("cases").get<Strings>();
    } else if (kind == "case") {
      current_case = event.at("name");
    } else if (kind == "case_end") {
      end_case(event.at("verdict"), event.at("reason"));
      ended.back().gpu_bytes = event.value("gpu_bytes", std::size_t{0});
    } else if (kind == "call") {
      input = event.at("input");
    } else if (kind == "finding") {
      finding = located(event);
      if (first_finding.empty()) {
        const Diagnosis& seen = finding->diagnosis;
        first_finding = join({{seen.id, seen.input, join(seen.evidence, "\n")}}, "\n");
      }
    } else if (kind == "warning") {
      warnings.push_back(located(event));
    } else if (kind == "early_end") {
      finding = located(event);
    } else if (kind == "printed" || kind == "sanitizer") {
      const std::vector<std::uint8_t> bytes = event.at("bytes");
      (kind == "printed" ? printed : sanitizer_log).append(bytes.begin(), bytes.end());
    } else if (kind == "timing") {
      timings.push_back({current_case, event.at("milliseconds"), event.at("rate"), event.at("unit"),
                         event.at("yardstick"), event.at("ratio"), event.at("pass_mark")});
    }
  }
};

Report parse_report(std::string_view text) {
  Report report;
  for (const std::string& line : lines_of(text)) {
    if (!line.starts_with("{\"")) {
      report.printed += line + '\n';
      continue;
    }
    if (line.starts_with(R"({"event":"picture")")) {
      report.pictures[report.current_case] = line;
      continue;
    }
    try {
      report.add(SortedJson::parse(line));
    } catch (const SortedJson::exception&) {
      break;  // A line cut short by a kill. Nothing after it counts.
    }
  }
  return report;
}

// The sandbox's limits are on the referee and the subject together, so it ends both.
std::optional<Located> diagnose_limit(const Report& report, const Finished& referee) {
  if (referee.ending != Ending::over_limit) {
    return std::nullopt;
  }
  return Located{{.id = "over-the-limit",
                  .message = "The answer " + referee.describe() + ", so it was stopped.",
                  .case_name = report.current_case,
                  .input = report.input},
                 {}};
}

// The verdict and its reason, for a run that neither passed nor found a fault in the answer.
std::pair<Verdict, std::string> fault_outside_answer(const Report& report,
                                                     const Finished& referee) {
  if (!report.ended.empty() && !report.ended.back().skipped &&
      report.ended.back().verdict != Verdict::passed) {
    const CaseResult& last = report.ended.back();
    return {last.verdict == Verdict::not_run ? Verdict::not_run : Verdict::error,
            last.name.empty() ? fmt::format("Outside any case, {}.", last.reason)
                              : fmt::format("In \"{}\", {}.", last.name, last.reason)};
  }
  if (report.finished && referee.succeeded()) {
    return {Verdict::not_run,
            "The check did not report a pass for every case, and named no fault."};
  }
  // The referee hangs only in its own use of CUDA.
  return {referee.ending == Ending::timed_out ? Verdict::not_run : Verdict::error,
          "The check's program " + referee.describe() + " before it had finished."};
}

bool has_listed_cases(const Report& report, const Exercise& exercise) {
  Strings listed;
  std::ranges::transform(exercise.cases, std::back_inserter(listed), &Case::name);
  return !report.registered || std::ranges::is_permutation(*report.registered, listed);
}

}  // namespace

Outcome interpret_run(Stage stage, const Finished& referee, const Exercise& exercise,
                      std::span<const Case> expected, std::uint32_t rounds) {
  const Report report = parse_report(referee.output);
  Outcome outcome{
      .result = {.stage = stage, .timings = report.timings, .output = excerpt(report.printed)},
      .sanitizer_log = report.sanitizer_log};
  StageResult& result = outcome.result;
  for (const auto& [warning, site] : report.warnings) {
    result.warnings.push_back(warning);
    outcome.warning_sites.push_back(site);
  }
  bool all_passed = true;
  for (const Case& wanted : expected) {
    // The program stops at a case that does not pass, so the last round stands for all.
    CaseResult& seen = result.cases.emplace_back(CaseResult{wanted.name});
    std::uint32_t reports = 0;
    for (const CaseResult& ended : report.ended) {
      if (ended.name == wanted.name && (++reports == rounds || ended.verdict > Verdict::not_run)) {
        seen = ended;
      }
    }
    if (!wanted.is_hidden && report.pictures.contains(wanted.name)) {
      result.picture = report.pictures.at(wanted.name);
      result.picture_case = wanted.name;
    }
    seen.skipped = seen.skipped && wanted.may_skip;
    all_passed = all_passed && (seen.verdict == Verdict::passed || seen.skipped);
  }

  const std::optional<Located> failure =
      report.finding ? report.finding : diagnose_limit(report, referee);
  if (!failure) {
    if (!has_listed_cases(report, exercise)) {
      result.verdict = Verdict::error;
      result.reason = "The check's program does not have the cases that " +
                      exercise.check().string() + " lists. Each TEST_CASE must begin a line.";
    } else if (!all_passed || !report.finished || !referee.succeeded()) {
      std::tie(result.verdict, result.reason) = fault_outside_answer(report, referee);
    }
    return outcome;
  }
  for (CaseResult& seen : result.cases) {
    if (seen.name == failure->diagnosis.case_name) {
      seen.verdict = Verdict::failed;
      seen.diagnosis = failure->diagnosis.id;
    }
  }
  result.fail(failure->diagnosis);
  result.first_failure = report.first_finding;
  outcome.call_site = failure->site;
  return outcome;
}

}  // namespace warpbook
