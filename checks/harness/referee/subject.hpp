// The referee's side of the conversation. Nothing that the subject sends is trusted.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/protocol/encoding.hpp"
#include "harness/referee/diagnose/calls.hpp"
#include "harness/referee/process.hpp"

namespace harness {

// Thrown by every use of a subject whose process has ended. Subject::ending() says why.
struct SubjectGone {};

// What the referee throws in place of an exception of the answer's. If that was a standard one, so
// is this, and a check can catch it as such.
struct AnswerException {
  Finding finding;
};

class Subject {
 public:
  // Returns once the program has reached its main(), or has ended.
  Subject(std::vector<std::string> command, const Plan& plan);

  // Has a function called, and gives its result to `take`. If the function threw, so does this.
  void invoke(const std::string& request, const std::function<void(protocol::Reader&)>& take);

  // Lets the program exit. It must do so with status 0, or else there is an ending().
  void finish();

  // Ends the process for a message that makes no sense.
  [[noreturn]] void reject(const protocol::Malformed& message);

  // Set once the process has ended before its time.
  [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }

  // For work that only the driver does, such as starting CUDA. A hang or a crash in it is not the
  // answer's fault.
  void in_driver(const std::function<void()>& work);

  // A call() begins with these buffers, so an error in an earlier one no longer explains an exit.
  void expect_call(std::vector<BufferFacts> buffers);

  [[nodiscard]] const Process& process() const { return process_; }

 private:
  // The next message that is not one of the LastMessages, without its first byte.
  std::optional<std::pair<protocol::Message, protocol::Reader>> next_reply();
  void note_ending();

  Process process_;
  std::chrono::duration<double> time_limit_;
  std::chrono::duration<double> time_left_;
  bool polls_;
  std::vector<BufferFacts> buffers_;
  LastMessages said_;
  std::optional<Ending> ending_;
};

// The one with the answer. main() makes it before the first case.
Subject& subject();
void start_subject(std::vector<std::string> command, const Plan& plan);

// One that has no answer in it. It is started on first use.
Subject& empty_subject();

// For a destructor that frees something in the subject, and so must not throw. If the subject has
// ended, its ending() still says so.
void clean_up(const std::function<void()>& work) noexcept;

}  // namespace harness
