#include "cli/watch/job.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "cli/check.hpp"
#include "cli/screen.hpp"
#include "cli/watch/layout.hpp"
#include "judge/trace/tracer.hpp"
#include "platform/encoding.hpp"
#include "platform/error.hpp"

namespace warpbook {
namespace {

// A message is one of these letters, printable text, and a zero byte.
namespace news {
constexpr char build_line = 'b';
constexpr char start = 's';
constexpr char stage = 'g';  // A digit for the stage, and one for its verdict.
constexpr char first_sign = 'f';
constexpr char trouble = 't';
constexpr char diagnosis = 'd';
constexpr char summary = 'm';
constexpr char full_output = 'o';
constexpr char picture = 'p';
constexpr char verdict = 'v';  // The last.
}  // namespace news

void tell(char kind, std::string_view text) {
  const std::string message = kind + printable(text) + '\0';
  std::fwrite(message.data(), 1, message.size(), stdout);
  std::fflush(stdout);
}

void tell_stage(const StageResult& stage) {
  tell(news::stage, std::to_string(static_cast<int>(stage.stage)) +
                        std::to_string(static_cast<int>(stage.verdict)));
}

void tell_result(const Result& result) {
  std::ranges::for_each(result.stages, tell_stage);
  tell(news::diagnosis, result.diagnosis ? result.diagnosis->id : "");
  tell(news::summary, render(result).text());
  tell(news::full_output, render(result, "", true).text());
  if (result.picture) {
    Picture small = scale_to_fit(result.picture->picture, widest_picture, tallest_picture);
    small.title = printable(small.title);
    tell(news::picture, write_picture(small));
  }
  tell(news::verdict, std::to_string(static_cast<int>(result.verdict)));
}

Listener listener() {
  return {.on_build_output =
              [](std::string_view output) {
                const Strings lines = lines_of(trim(output));
                tell(news::build_line, lines.empty() ? "" : lines.back());
              },
          .on_start = [](const Exercise&) { tell(news::start, ""); },
          .on_stage =
              [](const Exercise&, const StageResult& stage) {
                tell_stage(stage);
                if (stage.diagnosis) {
                  tell(news::first_sign, stage.diagnosis->message);
                }
              },
          .on_failure = [](const Exercise&) { tell(news::first_sign, "A case fails."); },
          .on_trouble = [](std::string_view text) { tell(news::trouble, text); }};
}

// Leaves the terminal and its signals to the parent, and dies with it.
void detach(pid_t parent, int pipe) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) {
    ::_exit(0);
  }
  ::setsid();
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  const Descriptor nothing{::open("/dev/null", O_RDWR | O_CLOEXEC)};
  ::dup2(nothing.get(), STDIN_FILENO);
  ::dup2(pipe, STDOUT_FILENO);
  ::dup2(nothing.get(), STDERR_FILENO);
}

[[noreturn]] void work(const Context& context, const Exercise& exercise) {
  try {
    Checker checker{context, {exercise}, listener()};
    tell_result(checker.check(exercise, fresh_seed()));
  } catch (const std::exception& error) {
    tell_result({exercise.name, 0, Verdict::error, error.what()});
  }
  // On a fresh clone, the tracer is built while the learner reads the first verdict.
  try {
    if (!trace::is_tracer_built(context.setup)) {
      trace::tracer(context.setup);
    }
  } catch (const std::exception&) {
    ::_exit(1);  // The trace stage will say why.
  }
  ::_exit(0);
}

void require(bool succeeded) {
  if (!succeeded) {
    throw Error{"cannot start a check: " + std::generic_category().message(errno)};
  }
}

}  // namespace

JobStatus JobStatus::error(const std::string& exercise, const std::string& reason) {
  const std::string text = render({exercise, 0, Verdict::error, reason}).text();
  return {.verdict = Verdict::error, .summary = text, .full_output = text};
}

Job::Job(const Context& context, const Exercise& exercise)
    : exercise_{exercise.name}, stages_{stages_of(exercise)} {
  // The supervisors of a job that is killed become our children, so that we can see them end.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::array<int, 2> ends{};
  require(::pipe2(ends.data(), O_CLOEXEC) == 0);
  news_.reset(ends[0]);
  const Descriptor its_end{ends[1]};
  ::fcntl(news_.get(), F_SETFL, O_NONBLOCK);
  const pid_t parent = ::getpid();
  process_ = ::fork();
  require(process_ >= 0);
  if (process_ == 0) {
    detach(parent, its_end.get());
    work(context, exercise);
  }
}

Job::~Job() {
  ::kill(process_, SIGKILL);
  ::waitpid(process_, nullptr, 0);
}

bool Job::all_have_ended() {
  pid_t ended = 0;
  do {
    ended = ::waitpid(-1, nullptr, WNOHANG);
  } while (ended > 0);
  return ended < 0;
}

bool Job::update(JobStatus& status) {
  if (news_.get() < 0) {
    return false;
  }
  std::array<char, 4096> chunk{};
  ssize_t count = 0;
  while ((count = ::read(news_.get(), chunk.data(), chunk.size())) > 0) {
    unread_.append(chunk.data(), static_cast<std::size_t>(count));
  }
  bool has_news = false;
  for (auto end = unread_.find('\0'); end != std::string::npos; end = unread_.find('\0')) {
    apply(unread_[0], unread_.substr(1, end - 1), status);
    unread_.erase(0, end + 1);
    has_news = true;
  }
  if (count == 0) {
    news_.reset();
    if (!status.verdict) {
      status =
          JobStatus::error(exercise_, "The judge ended without a verdict. Press c to try again.");
      has_news = true;
    }
  }
  return has_news;
}

void Job::apply(char kind, const std::string& text, JobStatus& status) const {
  switch (kind) {
    case news::build_line:
      status.build_line = text;
      break;
    case news::start:
      status = {.has_read_files = true};
      for (const Stage stage : stages_) {
        status.steps.push_back({stage});
      }
      break;
    case news::stage:
      for (JobStatus::Step& step : status.steps) {
        if (step.stage == static_cast<Stage>(text.at(0) - '0')) {
          step.verdict = static_cast<Verdict>(text.at(1) - '0');
        }
      }
      status.step_began = std::chrono::steady_clock::now();
      break;
    case news::first_sign:
      status.first_sign = text;
      break;
    case news::trouble:
      status.trouble = text;
      break;
    case news::diagnosis:
      status.diagnosis = text;
      break;
    case news::summary:
      status.summary = text;
      break;
    case news::full_output:
      status.full_output = text;
      break;
    case news::picture:
      status.picture = read_picture(text);
      break;
    case news::verdict:
      status.verdict = static_cast<Verdict>(text.at(0) - '0');
      break;
    default:
      break;
  }
}

}  // namespace warpbook
