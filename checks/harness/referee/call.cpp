#include "harness/referee/call.hpp"

#include <optional>
#include <utility>
#include <vector>

#include "harness/referee/diagnose/calls.hpp"
#include "harness/referee/gpu_memory.hpp"
#include "harness/referee/outcome.hpp"
#include "harness/referee/report.hpp"
#include "harness/referee/state.hpp"
#include "harness/referee/storage.hpp"
#include "harness/referee/subject.hpp"

namespace harness {
namespace {

void begin_call(const CallOptions& options) {
  const State& now = state();
  CallSetup setup{now.stage, options,           now.poisoned,
                  now.calls, now.is_under_tool, now.unfreed.empty()};
  for (const Storage* storage : Storage::alive()) {
    const BufferFacts facts = storage->facts();
    setup.buffers.push_back({facts.region, storage->where(), facts.name, facts.element_bytes});
  }
  setup.label = now.stage == Stage::trace ? now.case_name + '\n' + now.input : "";
  subject().expect_call(Storage::facts_of_all());
  own_call(remote<service::begin_call>(setup), "preparing the GPU for a call");
}

std::optional<Finding> run_catching(const std::function<void()>& answer) {
  std::optional<Finding> thrown;
  state().is_in_call = true;
  try {
    answer();
  } catch (const AnswerException& exception) {
    thrown = exception.finding;
  }
  state().is_in_call = false;
  return thrown;
}

CallRecord end_call(const CallOptions& options) {
  CallRecord record = remote<service::end_call>();
  // A muted launch reports success whatever its shape.
  if ((!options.mute_kernels && !is_possible(record.trace)) ||
      (record.late_buffer && *record.late_buffer >= Storage::alive().size())) {
    subject().reject({"describes something that cannot have happened"});
  }
  for (Storage* storage : Storage::alive()) {
    storage->forget_contents();
  }
  return record;
}

void require_buffers_intact(const CallRecord& record) {
  if (record.late_buffer) {
    fail("missing-synchronization", "The answer returned while the GPU was still at work.",
         {text('`', Storage::alive()[*record.late_buffer]->facts().name,
               "` is in host memory, and it changed after your function had returned.")});
  }
  for (const Storage* storage : Storage::alive()) {
    if (auto damage = storage->find_damage()) {
      if (!record.trace.launches.empty()) {
        damage->evidence.push_back(describe(record.trace.launches.back()));
      }
      fail(std::move(*damage));
    }
  }
}

std::size_t unfreed_bytes() {
  std::size_t held = 0;
  for (const Allocation& allocation : state().unfreed) {
    held += allocation.region.bytes;
  }
  return held;
}

// Checks need little memory. If a modest request was refused, other programs have filled the GPU.
void require_memory_was_available(const Trace& trace) {
  constexpr std::size_t modest_bytes = std::size_t{1} << 30U;
  const std::size_t held = unfreed_bytes();
  for (const FailedCall& failure : trace.failures) {
    if (failure.status == cudaErrorMemoryAllocation && failure.bytes < modest_bytes &&
        held < modest_bytes) {
      own_call(failure.status, text(failure.function, " of ", failure.bytes, " bytes"));
    }
  }
}

}  // namespace

Call call(std::string input, const std::function<void()>& answer, const CallOptions& options) {
  start_subject_gpu();
  State& now = state();
  now.input = std::move(input);
  now.needs_kernel = options.needs_kernel && !options.mute_kernels;
  report::calling(now.input);

  begin_call(options);
  const std::optional<Finding> thrown = run_catching(answer);
  const CallRecord record = end_call(options);
  const auto of_the_answer = count_gpu_memory(unfreed_bytes() + record.trace.peak_bytes);
  now.trace = record.trace;
  now.unfreed = record.unfreed;
  ++now.calls;

  if (const auto reason = machine_fault(now.trace, record.status)) {
    not_run(*reason);
  }
  require_memory_was_available(now.trace);
  if (options.forbid_errors) {
    if (auto finding = diagnose_calls(now.trace, record.status, Storage::facts_of_all())) {
      fail(std::move(*finding));
    }
  }
  if (thrown) {
    fail(*thrown);
  }
  if (record.status == cudaSuccess) {
    require_buffers_intact(record);
  }
  constexpr double nanoseconds_each = 1e6;
  return {now.trace, record.gpu_was_busy,
          static_cast<double>(record.nanoseconds) / nanoseconds_each};
}

void expect_no_leaks() {
  ++state().assertions;
  // They are forgotten, so that a smaller input is judged on its own leaks.
  const std::vector<Allocation> unfreed = std::exchange(state().unfreed, {});
  if (auto finding = diagnose_leaks(unfreed)) {
    fail(std::move(*finding));
  }
}

}  // namespace harness
