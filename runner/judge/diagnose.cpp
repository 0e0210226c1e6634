#include "judge/diagnose.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "judge/sanitize/sanitizers.hpp"
#include "platform/pattern.hpp"

namespace warpbook {
namespace {

// Whether the line has a launch, or a CUDA call that is a whole statement.
bool drops_result(const SourceLine& where, const Answer& answer) {
  static const Pattern begins_statement{R"((^|[;{})]|else)\s*(::)?cuda\w+\s*\((.*))"};
  const std::string above = trim(answer.line(where.file, where.number - 1));
  const std::string line = answer.line(where.file, where.number);
  const auto call = begins_statement.search(line);
  if (!call || above.ends_with('(') || above.ends_with('=')) {
    return contains(line, "<<<");
  }
  std::string_view rest = call->back();
  for (int depth = 1; depth > 0 && !rest.empty(); rest.remove_prefix(1)) {
    depth += rest.front() == '(' ? 1 : 0;
    depth -= rest.front() == ')' ? 1 : 0;
  }
  return rest.empty() || trim(rest).starts_with(';');
}

// The check warns of each failed call whose error the program did not ask for. It is a fault unless
// its line uses the result, as `if (cudaMalloc(...) != cudaSuccess)` does.
std::vector<Diagnosis> unchecked_failures(StageResult& run, const Answer& answer) {
  std::vector<Diagnosis> unchecked;
  for (Diagnosis& failure : std::exchange(run.warnings, {})) {
    if (drops_result(failure.where, answer)) {
      failure.evidence.emplace_back("The program does not look at this error, and goes on.");
      unchecked.push_back(std::move(failure));
    }
  }
  return unchecked;
}

class Diagnoser {
 public:
  Diagnoser(const Build& build, const Submission& submission,
            const std::optional<std::string>& check_problem)
      : context_{submission, build, check_problem} {}

  Diagnosed run() {
    const Machine& machine = context_.build.machine();
    const Finding toolkit = assess_toolkit(machine.toolkit(), machine.setup().nvcc);
    add(Stage::compile, toolkit.blocks
                            ? StageResult{Stage::compile, Verdict::not_run, toolkit.sentence()}
                            : compile_stage(context_));
    add(Stage::inspect, inspect_stage(context_));
    add(Stage::run, run_program());
    // A program that hangs would do so again, for six times as long.
    const StageResult& plain = context_.result(Stage::run);
    const bool goes_on =
        plain.verdict == Verdict::passed ||
        (plain.diagnosis && !is_one_of(plain.diagnosis->id, {"timeout", "over-the-limit"}));
    add(Stage::sanitize, goes_on ? std::optional{sanitize()} : std::nullopt);
    add(Stage::trace, goes_on ? std::optional{trace()} : std::nullopt);

    // A cause leads its symptoms. Among causes, the earliest stage's does.
    std::multimap<Rank, trace::Finding, std::greater<>> ranked;
    for (trace::Finding& finding : std::exchange(findings_, {})) {
      ranked.emplace(finding.diagnosis.meaning().rank, std::move(finding));
    }
    for (const auto& [rank, finding] : ranked) {
      Diagnosis& diagnosis = findings_.emplace_back(finding).diagnosis;
      diagnosis.source_text =
          trim(context_.build.answer().line(diagnosis.where.file, diagnosis.where.number));
      diagnosis.case_name.clear();
    }
    const StageResult& worst =
        *std::ranges::max_element(context_.results, {}, &StageResult::verdict);
    return {worst.verdict, worst.reason, context_.results, findings_, goes_on};
  }

 private:
  void add(Stage stage, const std::optional<StageResult>& result) {
    context_.add(stage, result);
    if (result && result->diagnosis) {
      keep({*result->diagnosis});
    }
  }

  // Two stages may find the same fault. The one that knows its line, or both its lines, is kept.
  void keep(trace::Finding finding) {
    const Diagnosis& found = finding.diagnosis;
    const auto same = std::ranges::find_if(findings_, [&](const trace::Finding& other) {
      const Diagnosis& seen = other.diagnosis;
      const bool is_same_line =
          seen.where.file == found.where.file && seen.where.number == found.where.number;
      return seen.id == found.id &&
             (other.race ? seen.evidence == found.evidence
                         : is_same_line || finding.race || seen.where.file.empty() ||
                               found.where.file.empty());
    });
    if (same == findings_.end()) {
      findings_.push_back(std::move(finding));
    } else if (!same->race && (finding.race || !found.where.file.empty())) {
      *same = std::move(finding);
    }
  }

  std::optional<StageResult> run_program() {
    std::optional<StageResult> result = run_stage(context_);
    if (!result) {
      return std::nullopt;
    }
    if (result->diagnosis && result->diagnosis->id == "output-flood") {
      return StageResult{Stage::run, Verdict::not_run,
                         "The program was stopped, since it printed more than 1 MiB."};
    }
    for (const Diagnosis& failure : unchecked_failures(*result, context_.build.answer())) {
      keep({failure});
      result->fail(result->diagnosis.value_or(failure));
    }
    return result;
  }

  [[nodiscard]] StageResult sanitize() const {
    StageResult result =
        run_sanitizers(context_.build, context_.seeds(), context_.cases(Stage::sanitize));
    if (result.diagnosis && result.diagnosis->id == "missing-barrier") {
      result.diagnosis->id = "shared-race";  // Scripts know a race by its id.
    }
    return result;
  }

  StageResult trace() {
    trace::Examination examination =
        trace::examine_faults(context_.build, 0, context_.cases(Stage::trace));
    for (trace::Finding& finding : examination.findings) {
      keep(std::move(finding));
    }
    return examination.result;
  }

  StageContext context_;
  std::vector<trace::Finding> findings_;
};

}  // namespace

Diagnosed diagnose(const Build& build, const Submission& submission,
                   const std::optional<std::string>& check_problem) {
  return Diagnoser{build, submission, check_problem}.run();
}

}  // namespace warpbook
