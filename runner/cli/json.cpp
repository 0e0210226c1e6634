#include "cli/json.hpp"

#include <algorithm>

#include "cli/screen.hpp"
#include "cli/terminal.hpp"
#include "course/progress.hpp"
#include "judge/result_json.hpp"
#include "platform/encoding.hpp"

namespace warpbook {
namespace {

void print_document(const Json& fields) {
  Json document{{"format", 1}};
  document.update(fields);
  print(json_text(document));
}

Json exercise_json(const Exercise& exercise) {
  const auto in_course = [&](const std::string& file) {
    return (exercise.folder() / file).lexically_relative(exercise.root).string();
  };
  const Standing standing = standing_of(exercise);
  return {{"name", exercise.name},
          {"chapter", exercise.chapter},
          {"files", array_of(exercise.files, in_course)},
          {"title", exercise.title},
          {"done", standing == Standing::done},
          {"not_run", standing == Standing::not_run}};
}

Json finding_json(const Finding& finding) {
  return {{"subject", finding.subject},
          {"id", or_null(finding.id)},
          {"blocks", finding.blocks},
          {"message", finding.message},
          {"fix", or_null(finding.fix)}};
}

Json proof_json(const Proof& proof) {
  return {{"name", proof.name},
          {"verdict", name_of(proof.verdict)},
          {"detail", or_null(proof.detail)},
          {"output", printable(proof.result ? render(*proof.result).text() : proof.output)},
          {"result", proof.result ? result_json(*proof.result) : Json{}}};
}

}  // namespace

void print_json(std::span<const Result> results) {
  print_document({{"results", array_of(results, result_json)}});
}

void print_json(std::span<const Exercise> exercises) {
  print_document({{"exercises", array_of(exercises, exercise_json)}});
}

void print_json(std::span<const Finding> findings) {
  print_document({{"ready", std::ranges::none_of(findings, &Finding::blocks)},
                  {"findings", array_of(findings, finding_json)}});
}

void print_json(std::span<const Proof> proofs) {
  const Tally tally{proofs};
  print_document({{"passed", tally.passed},
                  {"failed", tally.failed},
                  {"skipped", tally.skipped},
                  {"proofs", array_of(proofs, proof_json)}});
}

void print_json(const Diagnosed& diagnosed) {
  const auto found_json = [](const trace::Finding& finding) {
    return diagnosis_json(finding.diagnosis);
  };
  print_document({{"verdict", name_of(diagnosed.verdict)},
                  {"reason", or_null(diagnosed.reason)},
                  {"findings", array_of(diagnosed.findings, found_json)},
                  {"stages", array_of(diagnosed.stages, stage_json)}});
}

void print_json_error(const std::string& message) { print_document({{"error", message}}); }

}  // namespace warpbook
