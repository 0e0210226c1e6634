#include "verify/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "judge/judge.hpp"
#include "platform/error.hpp"
#include "platform/fork_server.hpp"
#include "platform/parallel.hpp"
#include "platform/pattern.hpp"
#include "verify/audit.hpp"
#include "verify/examples.hpp"

namespace warpbook {
namespace {

class Plan {
 public:
  Plan(const Judge& judge, const Verification& options)
      : judge_{&judge}, options_{&options}, match_{options.match} {}

  void add_answers(const Exercise& exercise, const std::vector<Variant>& variants) {
    for (const Variant& variant : variants) {
      const std::string name = exercise.name + "/" + variant.name;
      if (!match_.search(name) || (options_->only_right && !variant.expected.diagnosis.empty())) {
        continue;
      }
      if (const auto problem = reason_to_leave_out(variant)) {
        add([=] { return Proof{name, Verdict::not_run, problem->sentence()}; });
        continue;
      }
      // A wrong answer must fail afresh with each seed. A right one can take them all in one run.
      const std::uint32_t runs = variant.expected.diagnosis.empty() ? 1 : options_->repeats;
      total_ += runs;
      jobs_.emplace_back([this, &exercise, &variant, name, runs](std::vector<Proof>& proofs) {
        for (std::uint32_t i = 0; i < runs; ++i) {
          Result result = judge_->judge({&exercise,
                                         &variant.answer,
                                         judge_->machine().setup().work / "verify" / name,
                                         options_->seed + i,
                                         {},
                                         options_->repeats / runs});
          result.origin = exercise.folder();  // Where a learner would have made this mistake.
          report(proofs, hold_to_memory_limit(
                             exercise, hold_against(variant.expected, name, std::move(result))));
        }
      });
    }
  }

  void add_lesson(const Location& exercise) {
    const Machine& machine = judge_->machine();
    add([&exercise] { return audit_lesson(exercise); });
    for (const Path& file : files_in(exercise.lesson().replace_filename("examples"))) {
      if (file.extension() == ".cu") {
        add([&machine, &exercise, file] { return prove_example(machine, exercise, file); });
      }
    }
    if (fs::is_directory(exercise.project())) {
      for (const auto system : {BuildSystem::script, BuildSystem::meson, BuildSystem::cmake}) {
        add([&machine, &exercise, system] { return prove_project(machine, exercise, system); });
      }
    }
  }

  void add(const std::function<Proof()>& prove) {
    ++total_;
    jobs_.emplace_back([this, prove](std::vector<Proof>& proofs) { report(proofs, prove()); });
  }

  std::vector<Proof> carry_out() {
    if (jobs_.empty()) {
      throw Error{"no answer matches \"" + options_->match + "\""};
    }
    std::vector<std::vector<Proof>> parts(jobs_.size());
    // More threads than cores, so that some compile while others wait for the GPU.
    for_each_index(jobs_.size(), 3 * core_count(), [&](std::size_t i) { jobs_[i](parts[i]); });
    std::vector<Proof> proofs;
    for (std::vector<Proof>& part : parts) {
      std::ranges::move(part, std::back_inserter(proofs));
    }
    return proofs;
  }

 private:
  [[nodiscard]] std::optional<Finding> reason_to_leave_out(const Variant& variant) const {
    const bool may = options_->quick && variant.expected.stage >= Stage::run &&
                     !is_one_of(variant.name, {"starter", "reference"});
    return may ? judge_->machine().gpu_problem() : std::nullopt;
  }

  void report(std::vector<Proof>& proofs, Proof proof) {
    const std::scoped_lock lock{mutex_};
    if (options_->on_proof) {
      options_->on_proof(proof, ++done_, total_);
    }
    proofs.push_back(std::move(proof));
  }

  const Judge* judge_;
  const Verification* options_;
  Pattern match_;
  std::vector<std::function<void(std::vector<Proof>&)>> jobs_;
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
};

}  // namespace

Proof hold_against(const Expectation& expected, std::string name, Result result) {
  const std::string wanted = expected.diagnosis.empty() ? "a pass" : expected.diagnosis;
  Proof proof{std::move(name), Verdict::failed};
  const bool should_have_seen =
      !expected.diagnosis.empty() &&
      std::ranges::any_of(result.stages, [&](const StageResult& stage) {
        return stage.stage == expected.stage && stage.verdict == Verdict::passed;
      });
  if (result.verdict == Verdict::not_run && !should_have_seen) {
    proof.verdict = Verdict::not_run;
    proof.detail = result.reason;
  } else if (result.verdict == Verdict::not_run) {
    proof.detail = "Expected " + wanted + ", and the " + name_of(expected.stage) + " stage passed.";
  } else if (result.verdict != Verdict::error &&
             expected.diagnosis == (result.diagnosis ? result.diagnosis->id : "")) {
    proof.verdict = Verdict::passed;
  } else {
    proof.detail = "Expected " + wanted + ", and got " +
                   (result.diagnosis ? result.diagnosis->id : name_of(result.verdict)) + ".";
  }
  proof.result = std::move(result);
  return proof;
}

Proof hold_to_memory_limit(const Exercise& exercise, Proof proof) {
  constexpr std::size_t most_bytes = std::size_t{2} << 30U;
  if (!proof.result || proof.result->verdict != Verdict::passed) {
    return proof;
  }
  for (const StageResult& stage : proof.result->stages) {
    for (const CaseResult& one : stage.cases) {
      const auto known = std::ranges::find(exercise.cases, one.name, &Case::name);
      if (known != exercise.cases.end() && known->may_skip) {
        continue;
      }
      proof.gpu_bytes = std::max(proof.gpu_bytes, one.gpu_bytes);
      if (one.gpu_bytes > most_bytes) {
        proof.verdict = Verdict::failed;
        proof.detail = fmt::format(
            "\"{}\" takes {} MiB of GPU memory. Only a `may_skip` case may take over {}.", one.name,
            one.gpu_bytes >> 20U, most_bytes >> 20U);
      }
    }
  }
  return proof;
}

std::vector<Proof> verify(const Setup& setup, const Course& course, const Verification& options) {
  start_fork_server();
  const std::vector<Exercise> exercises = course.select(options.names);
  std::deque<std::vector<Variant>> variants;
  std::ranges::transform(exercises, std::back_inserter(variants), load_variants);
  const Judge judge{setup, exercises, options.on_build_output};

  Plan plan{judge, options};
  const bool answers_alone = !options.match.empty() || options.only_right;
  std::set<std::string> chapters;
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    const Exercise& exercise = exercises[i];
    plan.add_answers(exercise, variants[i]);
    if (answers_alone) {
      continue;
    }
    plan.add([&, i] { return audit_exercise(exercise, variants[i], setup.diagnosis_pages()); });
    if (variants[i].size() == 1) {
      plan.add([&] {
        return Proof{exercise.name + "/reference", Verdict::not_run,
                     "This copy has no solutions folder."};
      });
    }
    if (chapters.insert(exercise.chapter).second) {
      plan.add_lesson(exercise);
    }
  }
  if (options.names.empty() && !answers_alone) {
    plan.add([&] { return audit_course(course, exercises); });
  }
  return plan.carry_out();
}

}  // namespace warpbook
