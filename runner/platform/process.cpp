#include "platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>

#include "platform/error.hpp"
#include "platform/supervisor.hpp"

namespace warpbook {
namespace {

using Clock = std::chrono::steady_clock;

// Strings in the form that exec wants.
class Terminated {
 public:
  explicit Terminated(Strings strings) : strings_{std::move(strings)} {
    for (std::string& text : strings_) {
      pointers_.push_back(text.data());
    }
    pointers_.push_back(nullptr);
  }
  [[nodiscard]] char* const* get() const { return pointers_.data(); }

 private:
  Strings strings_;
  std::vector<char*> pointers_;
};

Strings merged_environment(const Environment& changes) {
  Strings entries;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains(std::string{*entry, std::strcspn(*entry, "=")})) {
      entries.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : changes) {
    entries.push_back(join({{name, value}}, "="));
  }
  return entries;
}

void require(bool succeeded) {
  if (!succeeded) {
    throw Error{"cannot start a process: " + std::generic_category().message(errno)};
  }
}

// Returns its process, if that is a child of ours.
std::optional<pid_t> start_supervisor(const Supervised& command) {
  if (supervise_elsewhere != nullptr && supervise_elsewhere(command)) {
    return std::nullopt;
  }
  const pid_t supervisor = ::fork();
  require(supervisor >= 0);
  if (supervisor == 0) {
    supervise(command);
  }
  return supervisor;
}

// Reads until the output ends, which is when the supervisor has gone. Returns early on a limit.
std::optional<Ending> collect(const Command& command, int pipe, std::string& output) {
  constexpr int poll_milliseconds = 20;
  const Clock::time_point start = Clock::now();
  std::array<char, 65536> chunk{};
  pollfd watched{pipe, POLLIN, 0};
  while (true) {
    if (::poll(&watched, 1, poll_milliseconds) > 0) {
      const ssize_t length = ::read(pipe, chunk.data(), chunk.size());
      if (length <= 0) {
        return std::nullopt;
      }
      const std::string_view bytes{chunk.data(), static_cast<std::size_t>(length)};
      output += bytes;
      if (command.on_output) {
        command.on_output(bytes);
      }
      if (output.size() > command.output_limit) {
        return Ending::flooded;
      }
    }
    if (Clock::now() - start > command.time_limit ||
        (command.is_unwanted && command.is_unwanted())) {
      return Ending::timed_out;
    }
  }
}

}  // namespace

std::string Finished::describe() const {
  switch (ending) {
    case Ending::exited:
      return "exited with status " + std::to_string(code);
    case Ending::signalled:
      return "was ended by signal " + std::to_string(code) + " (" + ::strsignal(code) + ")";
    case Ending::timed_out:
      return "ran past its time limit";
    case Ending::flooded:
      return "printed more than its limit";
    case Ending::over_limit: {
      constexpr std::array excesses{"took more than 6 GiB of memory",
                                    "started too many processes or threads",
                                    "wrote a file of more than 256 MiB"};
      return excesses.at(static_cast<std::size_t>(code));
    }
    case Ending::abandoned:
      return "lost the sandbox or launcher that it ran under";
    case Ending::not_started:
      break;
  }
  return "could not be started: " + std::generic_category().message(code);
}

Finished run(const Command& command) {
  const Terminated arguments{command.arguments};
  Environment variables = command.environment;
  variables.emplace("LC_ALL", "C");
  const Terminated environment{merged_environment(variables)};
  std::array<int, 2> ends{};
  const auto make_socket = [&] {
    return ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  };
  require((command.has_private_output ? make_socket() : ::pipe2(ends.data(), O_CLOEXEC)) == 0);
  const Descriptor our_output{ends[0]};
  Descriptor its_output{ends[1]};
  require(make_socket() == 0);
  const Descriptor our_lifeline{ends[0]};
  Descriptor its_lifeline{ends[1]};

  const std::optional<pid_t> supervisor = start_supervisor(
      {arguments.get(), environment.get(), command.folder.c_str(), its_output.get(),
       its_lifeline.get(), command.input, command.is_ended_gently});
  its_output.reset();
  its_lifeline.reset();

  Finished finished;
  const std::optional<Ending> limit = collect(command, our_output.get(), finished.output);
  ::shutdown(our_lifeline.get(), SHUT_WR);
  SupervisorReport report{.wait_status = SIGKILL};  // Stands if the supervisor itself was killed.
  ::recv(our_lifeline.get(), &report, sizeof report, MSG_WAITALL);
  if (supervisor) {
    ::waitpid(*supervisor, nullptr, 0);
  }

  if (limit) {
    finished.ending = *limit;
  } else if (report.start_error != 0) {
    finished.ending = Ending::not_started;
    finished.code = report.start_error;
  } else if (WIFSIGNALED(report.wait_status)) {
    finished.ending = Ending::signalled;
    finished.code = WTERMSIG(report.wait_status);
  } else {
    finished.code = WEXITSTATUS(report.wait_status);
  }
  return finished;
}

bool run_interactively(const Command& command) {
  const Terminated arguments{command.arguments};
  const Terminated environment{merged_environment(command.environment)};
  const pid_t child = ::fork();
  require(child >= 0);
  if (child == 0) {
    if (command.folder.empty() || ::chdir(command.folder.c_str()) == 0) {
      ::execvpe(*arguments.get(), arguments.get(), environment.get());
    }
    ::_exit(EXIT_FAILURE);
  }
  const auto old_handler = std::signal(SIGINT, SIG_IGN);  // Ctrl-C is meant for the command.
  int status = 0;
  ::waitpid(child, &status, 0);
  std::signal(SIGINT, old_handler);
  return status == 0;
}

void become(const Strings& arguments) {
  const Terminated words{arguments};
  ::execvp(*words.get(), words.get());
  throw Error{"could not start " + arguments.front() + ": " +
              std::generic_category().message(errno)};
}

Path own_program() {
  // A rebuild may have replaced the file since we started.
  constexpr std::string_view replaced = " (deleted)";
  const std::string path = fs::read_symlink("/proc/self/exe");
  return path.substr(0, path.size() - (path.ends_with(replaced) ? replaced.size() : 0));
}

}  // namespace warpbook
