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

Json checked_json(const Result& result) {
  Json json = result_json(result);
  json["picture_file"] = result.picture ? Json(result.picture->file.string()) : Json{};
  return json;
}

Json exercise_json(const Exercise& exercise, const Elective* elective) {
  const auto in_course = [&](const std::string& file) {
    return (exercise.folder() / file).lexically_relative(exercise.root).string();
  };
  const Standing standing = standing_of(exercise);
  return {{"name", exercise.name},
          {"chapter", exercise.chapter},
          {"files", array_of(exercise.files, in_course)},
          {"title", exercise.title},
          {"needs", or_null(exercise.needs.describe())},
          {"done", standing == Standing::done},
          {"not_run", standing == Standing::not_run},
          {"elective_after", elective == nullptr ? Json{} : Json(elective->after)}};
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
          {"gpu_bytes", proof.gpu_bytes == 0 ? Json{} : Json(proof.gpu_bytes)},
          {"result", proof.result ? result_json(*proof.result) : Json{}}};
}

}  // namespace

void print_json(std::span<const Result> results) {
  print_document({{"results", array_of(results, checked_json)}});
}

void print_json(std::span<const Exercise> exercises, const Routes& routes, const Route& chosen) {
  const auto listed_json = [&](const Exercise& exercise) {
    return exercise_json(exercise, routes.elective(exercise.chapter));
  };
  const auto name_at = [&](std::size_t step) { return exercises[step].name; };
  const auto route_json = [&](const Route& route) {
    return Json{{"name", route.name},
                {"title", route.title},
                {"exercises", array_of(route.steps, name_at)}};
  };
  print_document({{"exercises", array_of(exercises, listed_json)},
                  {"route", chosen.name},
                  {"routes", array_of(routes.all(), route_json)}});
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
