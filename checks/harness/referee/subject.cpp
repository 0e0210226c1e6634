#include "harness/referee/subject.hpp"

#include <sched.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "harness/referee/outcome.hpp"
#include "harness/referee/remote.hpp"
#include "harness/referee/state.hpp"

namespace harness {

using namespace protocol;

namespace {

std::unique_ptr<Subject> the_subject;

template <typename Standard>
struct Rethrown : Standard, AnswerException {
  Rethrown(const std::string& what, const Finding& uncaught)
      : Standard{what}, AnswerException{uncaught} {}
};

// Within a call(), the check may expect the exception. Anywhere else it is the answer's fault.
[[noreturn]] void rethrow(const Thrown& thrown) {
  const Finding uncaught{"uncaught-exception", "The answer threw an exception.", {thrown.what}};
  if (!state().is_in_call) {
    fail(uncaught);
  }
  switch (thrown.type) {
    case Thrown::Type::invalid_argument:
      throw Rethrown<std::invalid_argument>{thrown.what, uncaught};
    case Thrown::Type::runtime_error:
      throw Rethrown<std::runtime_error>{thrown.what, uncaught};
    case Thrown::Type::other_standard:
      throw Rethrown<std::logic_error>{thrown.what, uncaught};
    default:
      throw AnswerException{uncaught};
  }
}

// A batch job may have one core of many, and polling would then hold the subject up.
bool has_spare_core() {
  cpu_set_t cores{};
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) > 1;
}

constexpr Malformed unexpected{"nothing had asked for"};

}  // namespace

Subject& subject() { return *the_subject; }

void start_subject(std::vector<std::string> command, const Plan& plan) {
  the_subject = std::make_unique<Subject>(std::move(command), plan);
}

Subject& empty_subject() {
  static Subject empty{{harness_program("empty_subject")},
                       {.stage = Stage::time, .time_limit = 60}};
  return empty;
}

void invoke(Subject* in, const std::string& request, const std::function<void(Reader&)>& take) {
  (in == nullptr ? subject() : *in).invoke(request, take);
}

void clean_up(const std::function<void()>& work) noexcept {
  try {
    work();
  } catch (...) {
    return;
  }
}

Subject::Subject(std::vector<std::string> command, const Plan& plan)
    : process_{std::move(command), plan},
      time_limit_{plan.time_limit},
      time_left_{plan.total_limit},
      polls_{plan.stage == Stage::time && !plan.is_under_tool && has_spare_core()} {
  try {
    if (const auto reply = next_reply()) {
      if (reply->first != Message::ready) {
        throw Malformed{unexpected};
      }
      reply->second.expect_end();
      said_.was_ready = true;
      return;
    }
  } catch (const Malformed& message) {
    process_.kill({ProcessEnd::How::malformed, 0, message.reason});
  }
  note_ending();
}

std::optional<std::pair<Message, Reader>> Subject::next_reply() {
  const Clock::time_point start = Clock::now();
  const auto deadline =
      start + std::chrono::duration_cast<Clock::duration>(std::min(time_limit_, time_left_));
  while (std::optional<std::string> bytes = process_.receive(deadline, polls_)) {
    Reader message{std::move(*bytes)};
    const auto kind = message.get<Message>();
    if (kind == Message::cuda_error) {
      const auto [status, trace] = message.get_last<CudaError>();
      if (!machine_fault(trace, status)) {
        said_.cuda_error = diagnose_calls(trace, status, buffers_);
      }
    } else if (kind == Message::crash) {
      said_.crash = message.get_last<Crash>();
    } else if (kind == Message::runaway) {
      said_.runaway = message.get_last<Runaway>();
    } else {
      time_left_ -= Clock::now() - start;
      return {{kind, std::move(message)}};
    }
  }
  return std::nullopt;
}

void Subject::invoke(const std::string& request, const std::function<void(Reader&)>& take) {
  if (ending_) {
    throw SubjectGone{};
  }
  process_.send(request);
  try {
    auto reply = next_reply();
    if (!reply) {
      note_ending();
      throw SubjectGone{};
    }
    auto& [kind, contents] = *reply;
    if (kind == Message::threw) {
      rethrow(contents.get_last<Thrown>());
    }
    if (kind != Message::returned) {
      throw Malformed{unexpected};
    }
    take(contents);
    contents.expect_end();
  } catch (const Malformed& message) {
    reject(message);
  }
}

void Subject::finish() {
  if (ending_) {
    return;
  }
  expect_call({});
  process_.hang_up();
  try {
    if (next_reply()) {
      throw Malformed{unexpected};
    }
  } catch (const Malformed& message) {
    process_.kill({ProcessEnd::How::malformed, 0, message.reason});
  }
  const ProcessEnd end = process_.end().value_or(ProcessEnd{});
  if (end.how != ProcessEnd::How::exited || end.code != 0) {
    note_ending();
  }
}

void Subject::reject(const Malformed& message) {
  process_.kill({ProcessEnd::How::malformed, 0, message.reason});
  note_ending();
  throw SubjectGone{};
}

void Subject::in_driver(const std::function<void()>& work) {
  if (ending_) {
    throw SubjectGone{};
  }
  try {
    work();
  } catch (const SubjectGone&) {
    const ProcessEnd::How how = process_.end().value_or(ProcessEnd{}).how;
    if (how == ProcessEnd::How::timed_out || how == ProcessEnd::How::signalled) {
      ending_ = {.abandoned = {{"not_run", "CUDA hung or crashed while the check was preparing"}}};
    }
    throw;
  }
}

void Subject::expect_call(std::vector<BufferFacts> buffers) {
  buffers_ = std::move(buffers);
  said_.cuda_error.reset();
}

void Subject::note_ending() {
  ProcessEnd end = process_.end().value_or(ProcessEnd{});
  if (end.how == ProcessEnd::How::timed_out && time_left_ < time_limit_) {
    end.how = ProcessEnd::How::used_all_time;
  }
  Ending ending = diagnose_end(end, said_, time_limit_.count());
  if (ending.failure) {
    ending.failure->input = state().input;
  }
  ending_ = std::move(ending);
}

}  // namespace harness
