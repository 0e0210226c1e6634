// From the stages' results to a verdict, and from a verdict to a proof.
#include "judge/conclusion.hpp"

#include "samples.hpp"
#include "verify/verify.hpp"

namespace warpbook::testing {
namespace {

StageResult failed(Stage stage, Diagnosis diagnosis) {
  return {stage, Verdict::failed, "", std::move(diagnosis)};
}

StageResult warned(Stage stage, const Diagnosis& warning) {
  return {.stage = stage, .warnings = {warning}};
}

StageResult no_gpu(Stage stage) { return {stage, Verdict::not_run, "No GPU."}; }

Result concluded(std::vector<StageResult> stages) {
  Result result{.exercise = "sum", .stages = std::move(stages)};
  conclude(result);
  return result;
}

std::string leading(std::vector<StageResult> stages) {
  return spell(concluded(std::move(stages)).diagnosis);
}

std::string held(const Expectation& expected, std::vector<StageResult> stages) {
  const Proof proof = hold_against(expected, "sum/variant", concluded(std::move(stages)));
  return name_of(proof.verdict) + (proof.detail.empty() ? "" : ": " + proof.detail);
}

Diagnosis mismatch() {
  return {"wrong-result", "Not right.", {"out[0] is 1."}, {}, "small", "n = 7"};
}
Diagnosis unwritten() { return {"uninitialized-value", "Unwritten.", {}, {"a.cu", 4}}; }

TEST_CASE("a right answer's cases fit in 2 GiB, unless they may skip") {
  constexpr std::size_t limit = std::size_t{2} << 30U;
  Exercise exercise;
  exercise.cases = {{.name = "speed"}, {.name = "huge", .may_skip = true}};
  const auto proof_with = [&](std::size_t bytes) {
    StageResult run{Stage::run};
    run.cases = {{.name = "speed", .gpu_bytes = bytes}, {.name = "huge", .gpu_bytes = 2 * limit}};
    return hold_to_memory_limit(exercise, hold_against({}, "sum/reference", concluded({run})));
  };
  CHECK(proof_with(limit).verdict == Verdict::passed);
  CHECK(proof_with(limit).gpu_bytes == limit);
  CHECK(proof_with(limit + 1).verdict == Verdict::failed);
  CHECK(proof_with(limit + 1).detail.starts_with("\"speed\" takes 2048 MiB of GPU memory."));
}

TEST_CASE("an answer passes only if every stage does") {
  CHECK(concluded({{Stage::compile}, {Stage::run}}).verdict == Verdict::passed);
  const Result partial =
      concluded({{Stage::compile}, no_gpu(Stage::run), {Stage::time, Verdict::not_run, "Later."}});
  CHECK(partial.verdict == Verdict::not_run);
  CHECK(partial.reason == "No GPU.");
  CHECK(concluded({no_gpu(Stage::run), {Stage::sanitize, Verdict::error}}).verdict ==
        Verdict::error);
  CHECK(concluded({{Stage::run, Verdict::error}, failed(Stage::sanitize, mismatch())}).verdict ==
        Verdict::failed);
}

TEST_CASE("a finding of the inspect stage leads, with what it did on the GPU") {
  const StageResult inspect = failed(Stage::inspect, unwritten());
  CHECK(leading({inspect, no_gpu(Stage::run)}) == "uninitialized-value at a.cu:4: Unwritten.");
  CHECK(leading({inspect, failed(Stage::run, mismatch())}) ==
        "uninitialized-value at a.cu:4: Unwritten.\nOn the GPU, with n = 7: Not right.\nout[0] is "
        "1.");
  CHECK(
      leading({inspect, {Stage::run}}) ==
      "uninitialized-value at a.cu:4: Unwritten.\nOn this GPU the values came out right, by luck.");
}

TEST_CASE("a sanitizer's cause takes the place of a symptom") {
  const Diagnosis race{"missing-barrier", "A race.", {"Thread 1 reads it."},
                       {"a.cu", 9},       "small",   "n = 99"};
  CHECK(leading({failed(Stage::run, mismatch()), failed(Stage::sanitize, race)}) ==
        "missing-barrier at a.cu:9: A race.\nout[0] is 1.\nWith n = 99:\nThread 1 reads it.");
  CHECK(leading({{Stage::run}, failed(Stage::sanitize, mismatch()), failed(Stage::trace, race)})
            .starts_with("missing-barrier at a.cu:9"));
  CHECK(leading({failed(Stage::run, unwritten()), failed(Stage::sanitize, mismatch())}) ==
        "uninitialized-value at a.cu:4: Unwritten.");
}

TEST_CASE("a race takes the place of the early read that initcheck saw") {
  const StageResult read = failed(Stage::sanitize, {"uninitialized-global-memory", "Read."});
  const StageResult race = failed(Stage::trace, {"global-race", "A race.", {}, {"a.cu", 9}});
  CHECK(leading({failed(Stage::run, mismatch()), read, race}).starts_with("global-race at a.cu:9"));
  CHECK(leading({{Stage::run}, read, race}) ==
        "global-race at a.cu:9: A race.\ncompute-sanitizer also saw this: Read.");
}

TEST_CASE("a sanitizer adds its line to a fault that the run has already named") {
  CHECK(leading(
            {failed(Stage::run, {"stale-output", "Not cleared."}),
             failed(Stage::sanitize, {"uninitialized-global-memory", "Read.", {}, {"a.cu", 3}})}) ==
        "stale-output at a.cu:3: Not cleared.");
}

TEST_CASE("a warning counts only once a run has shown that it matters") {
  const StageResult doubt = warned(Stage::inspect, unwritten());
  CHECK(leading({doubt, {Stage::run}}) == "nothing");
  CHECK(leading({doubt, failed(Stage::run, {"uninitialized-value", "Junk."})}) ==
        "uninitialized-value at a.cu:4: Junk.");
  CHECK(leading({doubt, failed(Stage::run, {"missing-tail", "Short."})}) == "missing-tail: Short.");
  CHECK(leading({warned(Stage::compile, {"host-function-on-device", "CPU only.", {}, {"a.cu", 2}}),
                 failed(Stage::run, mismatch())}) ==
        "host-function-on-device at a.cu:2: CPU only.\nout[0] is 1.");
}

TEST_CASE("a variant is proved only by the outcome that it names") {
  const StageResult wrong = failed(Stage::run, mismatch());
  CHECK(held({}, {{Stage::run}}) == "passed");
  CHECK(held({"wrong-result"}, {wrong}) == "passed");
  CHECK(held({}, {wrong}) == "failed: Expected a pass, and got wrong-result.");
  CHECK(held({"missing-tail"}, {wrong}) == "failed: Expected missing-tail, and got wrong-result.");
  CHECK(held({"missing-tail"}, {{Stage::run}}) == "failed: Expected missing-tail, and got passed.");
  CHECK(held({}, {{Stage::run, Verdict::error}}) == "failed: Expected a pass, and got error.");
}

TEST_CASE("a variant is skipped only if the stage that should see it could not run") {
  const std::vector<StageResult> stages{{Stage::inspect}, no_gpu(Stage::run)};
  CHECK(held({}, stages) == "not_run: No GPU.");
  CHECK(held({"missing-tail", Stage::run}, stages) == "not_run: No GPU.");
  CHECK(held({"local-memory", Stage::inspect}, stages) ==
        "failed: Expected local-memory, and the inspect stage passed.");
}

}  // namespace
}  // namespace warpbook::testing
