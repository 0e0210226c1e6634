// Takes an answer through the stages. Every command that gives a verdict does it this way.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "course/answer.hpp"
#include "judge/result.hpp"
#include "machine/machine.hpp"

namespace warpbook {

struct Submission {
  const Exercise* exercise;
  const Answer* answer;
  Path workspace;  // Where to build it. Objects from an earlier build there are reused.
  std::uint32_t seed;
  std::function<void(const StageResult&)> on_stage{};  // Called as each stage ends.
  std::uint32_t seed_count = 1;        // To pass, it must pass with this many seeds from `seed` on.
  std::function<void()> on_failure{};  // Called when a case fails, before the search for the cause.
  bool runs_every_case = false;        // Also those after a failure, for credit by case.
  bool keeps_picture = false;          // Of what the answer computed, if the check makes one.
  // Somebody waits for this one verdict, so later stages begin early, at the risk of wasted work.
  bool works_ahead = false;
};

// Safe to use from several threads.
class Judge {
 public:
  // Builds the harness and those exercises' checks, if they are out of date.
  Judge(const Setup& setup, std::span<const Exercise> exercises,
        const std::function<void(std::string_view)>& on_build_output,
        const MachineOptions& options = {});

  [[nodiscard]] const Machine& machine() const { return machine_; }

  // Why the exercise's check could not be built, if so.
  [[nodiscard]] std::optional<std::string> check_problem(const Exercise& exercise) const;

  // Never throws: a fault of the tool itself gives the verdict `error`.
  [[nodiscard]] Result judge(const Submission& submission) const;

 private:
  Machine machine_;
  std::map<std::string, std::string> check_problems_;
};

// The stages that an answer to `exercise` goes through.
std::vector<Stage> stages_of(const Exercise& exercise);

// A random seed that is short enough to retype.
std::uint32_t fresh_seed();

}  // namespace warpbook
