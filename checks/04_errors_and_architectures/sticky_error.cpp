#include "sticky_error.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "sticky_error_caller.hpp"

using namespace harness;

namespace {

// Some CUDA work, and the fate of a job that does it on a working GPU.
struct Action {
  const char* description;
  Fate fate;
  Task task;
};

constexpr Action nothing{"does nothing", Fate::done, Task::nothing};
constexpr Action harmless{"launches a good kernel", Fate::done, Task::harmless};
constexpr Action large_block{"asks for too large a block", Fate::refused, Task::large_block};
constexpr Action large_allocation{"asks for too much memory", Fate::refused,
                                  Task::large_allocation};
constexpr Action null_write{"writes through a null pointer", Fate::crashed, Task::null_write};
constexpr Action local_atomic{"uses an atomic on local memory", Fate::crashed, Task::local_atomic};
constexpr Action awaited_trap{"waits for a kernel that aborts", Fate::crashed, Task::awaited_trap};
constexpr Action refusal_and_crash{"is refused, and then crashes", Fate::crashed,
                                   Task::refusal_and_crash};

const char* name_of(Fate fate) {
  switch (fate) {
    case Fate::done:
      return "done";
    case Fate::refused:
      return "refused";
    case Fate::crashed:
      return "crashed";
    case Fate::not_run:
      return "not_run";
  }
  return "no Fate at all";
}

std::vector<Fate> true_fates(const std::vector<Action>& batch, const Action& before) {
  std::vector<Fate> fates;
  bool ruined = before.fate == Fate::crashed;
  for (const Action& work : batch) {
    fates.push_back(ruined ? Fate::not_run : work.fate);
    ruined = ruined || work.fate == Fate::crashed;
  }
  return fates;
}

// Names the cause of the first wrong fate, which is that of job `i`.
Finding diagnose(const std::vector<Fate>& fates, const std::vector<Fate>& expected, std::size_t i,
                 const Action& before) {
  const Fate said = fates[i];
  const Fate previous = i == 0 ? before.fate : expected[i - 1];
  switch (expected[i]) {
    case Fate::done:
    case Fate::refused:
      if (previous == Fate::refused && said == Fate::refused) {
        return {"leftover-error", "A good job was blamed for an error from before it."};
      }
      if (expected[i] == Fate::refused && said == Fate::done) {
        return {"unchecked-launch",
                "CUDA refused a job's work, and the answer took it for a success."};
      }
      if ((expected[i] == Fate::refused && said == Fate::crashed) ||
          (previous == Fate::refused && said != Fate::done)) {
        return {"refusal-taken-for-crash",
                "A refusal was treated as a crash, though the GPU still worked."};
      }
      break;
    case Fate::crashed:
      if (said == Fate::done || std::ranges::count(fates, Fate::crashed) > 0) {
        return {"crash-reported-late",
                "A job was judged before its kernel had ended, so its crash was missed."};
      }
      if (said == Fate::refused) {
        return {"sticky-error-ignored",
                "A crash was taken for a refusal, which a program can recover from."};
      }
      break;
    case Fate::not_run:
      if (i == 0) {
        return {"crash-reported-late",
                "A kernel from before the first job crashed, and that was not noticed in time."};
      }
      return {"sticky-error-ignored",
              "The answer carried on after a crash, when nothing can run any more."};
  }
  return {plain_mismatch, text("The fate of job ", i, " is not right.")};
}

// `before` is the caller's own work, just ahead of run_jobs.
void check_batch(const std::vector<Action>& batch, const Action& before = nothing) {
  start_subject_gpu();
  own_call(remote<load_kernels>(), "loading the check's kernels");
  std::vector<Task> tasks(batch.size());
  std::ranges::transform(batch, tasks.begin(), &Action::task);
  const std::vector<Fate> expected = true_fates(batch, before);
  const bool crashes =
      before.fate == Fate::crashed || std::ranges::count(expected, Fate::crashed) > 0;
  JobsRun run;

  // Kernels are held back, so that an answer that does not wait is sure to miss a crash.
  const Call made =
      call(text(counted(batch.size(), "job"),
                before.fate == Fate::done ? "" : text(", and a caller that ", before.description)),
           [&] { run = remote<run_tasks>(before.task, tasks); },
           {.forbid_errors = false, .delay_kernels = crashes});

  const auto& [fates, called] = run;
  require(!made.trace.reset_device, "device-reset",
          "cudaDeviceReset would destroy the caller's memory as well.",
          {"After a crash, the way to go on is a new process."});
  expect_equal("The number of fates", fates.size(), batch.size());
  if (const auto wrong = std::ranges::mismatch(fates, expected).in1; wrong != fates.end()) {
    Finding finding =
        diagnose(fates, expected, static_cast<std::size_t>(wrong - fates.begin()), before);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      finding.evidence.push_back(
          text("Job ", i, ' ', batch[i].description, ": ", name_of(fates[i]),
               fates[i] == expected[i] ? "" : text(", but should be ", name_of(expected[i])), '.'));
    }
    fail(finding);
  }

  std::vector<std::size_t> due(
      batch.size() - static_cast<std::size_t>(std::ranges::count(expected, Fate::not_run)));
  std::iota(due.begin(), due.end(), std::size_t{0});
  require(called == due, plain_mismatch,
          "Each job that can run must be called once, in order, and no other job.",
          {text("You made ", counted(called.size(), "call"), ", and ", counted(due.size(), "job"),
                " could run.")});
}

}  // namespace

TEST_CASE("nothing goes wrong") {
  check_batch({harmless, nothing, harmless});
  check_batch({});
}

// Tagged because a sanitizer reports every call that fails.
TEST_CASE("some jobs are refused" * large) {
  check_batch({harmless, large_block, harmless, large_allocation, harmless});
  check_batch({large_block, large_block});
  check_batch({harmless, harmless}, large_allocation);
}

TEST_CASE("a kernel crashes in the middle of the batch" * ruins_gpu) {
  std::vector<Action> batch(4, harmless);
  batch[random_value<std::size_t>(1, 2)] = null_write;
  check_batch(batch);
}

TEST_CASE("a job waits for its own crash" * ruins_gpu) {
  check_batch({large_block, harmless, awaited_trap});
}

TEST_CASE("a crash with a rare error code" * ruins_gpu) { check_batch({local_atomic, harmless}); }

TEST_CASE("one job has a refusal and a crash" * ruins_gpu) {
  check_batch({refusal_and_crash, nothing});
}

TEST_CASE("the caller's own kernel crashes" * ruins_gpu) {
  check_batch({harmless, harmless}, null_write);
}
