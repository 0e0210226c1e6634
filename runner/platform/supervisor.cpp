#include "platform/supervisor.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string>
#include <string_view>
#include <vector>

#include "platform/text.hpp"

// This file runs after a fork in a program with threads. glibc keeps malloc usable there, but not
// any lock of ours or of iostreams.
namespace warpbook {
namespace {

std::vector<int> numbered_entries(const char* folder) {
  std::vector<int> numbers;
  if (DIR* listing = ::opendir(folder)) {
    while (const dirent* entry = ::readdir(listing)) {
      if (const auto number = to_int(entry->d_name)) {
        numbers.push_back(*number);
      }
    }
    ::closedir(listing);
  }
  return numbers;
}

bool is_our_child(pid_t process) {
  const int file = ::open(("/proc/" + std::to_string(process) + "/stat").c_str(), O_RDONLY);
  std::array<char, 512> buffer{};
  const ssize_t length = ::read(file, buffer.data(), buffer.size());
  ::close(file);
  // "PID (NAME) STATE PARENT ...", where the name may hold anything.
  const std::string_view stat{buffer.data(), length > 0 ? static_cast<std::size_t>(length) : 0};
  const Strings fields = words_of(stat.substr(stat.rfind(')') + 1));
  return fields.size() > 1 && to_int(fields[1]) == ::getpid();
}

// We are a subreaper, so each orphan becomes our child, and the tree dies one generation at a time.
void end_all_descendants() {
  while (::waitpid(-1, nullptr, WNOHANG) >= 0) {
    bool found = false;
    for (const pid_t process : numbered_entries("/proc")) {
      if (is_our_child(process)) {
        ::kill(-process, SIGKILL);  // Its process group too, which could be forking.
        found = ::kill(process, SIGKILL) == 0 || found;
      }
    }
    if (!found) {
      return;
    }
    ::waitpid(-1, nullptr, 0);
  }
}

int start(const Supervised& command, pid_t& child) {
  if (*command.folder != '\0' && ::chdir(command.folder) != 0) {
    return errno;
  }
  sigset_t none;
  sigset_t all;
  ::sigemptyset(&none);
  ::sigfillset(&all);
  if (command.is_ended_gently) {
    // It may print while it tidies up, when nobody reads any more.
    std::signal(SIGPIPE, SIG_IGN);
    ::sigdelset(&all, SIGPIPE);
  }
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigmask(&attributes, &none);
  ::posix_spawnattr_setsigdefault(&attributes, &all);
  ::posix_spawnattr_setflags(
      &attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
  return ::posix_spawnp(&child, command.arguments[0], nullptr, &attributes, command.arguments,
                        command.environment);
}

// Returns whether it has gone.
bool ask_to_end(pid_t child, int& status) {
  constexpr int tries = 150;
  constexpr int milliseconds_each = 20;
  ::kill(-child, SIGTERM);
  for (int i = 0; i < tries; ++i) {
    if (::waitpid(child, &status, WNOHANG) != 0) {
      return true;
    }
    ::poll(nullptr, 0, milliseconds_each);
  }
  return false;
}

int wait_for(pid_t child, const Supervised& command) {
  sigset_t child_ended;
  ::sigemptyset(&child_ended);
  ::sigaddset(&child_ended, SIGCHLD);
  std::array<pollfd, 2> watched{
      {{command.lifeline, POLLIN, 0}, {::signalfd(-1, &child_ended, 0), POLLIN, 0}}};
  int status = 0;
  while (::waitpid(child, &status, WNOHANG) == 0) {
    ::poll(watched.data(), watched.size(), -1);
    signalfd_siginfo signal{};
    if (watched[0].revents != 0 ||
        (watched[1].revents != 0 && ::read(watched[1].fd, &signal, sizeof signal) < 0)) {
      if (!command.is_ended_gently || !ask_to_end(child, status)) {
        ::kill(child, SIGKILL);
        ::waitpid(child, &status, 0);
      }
      break;
    }
  }
  return status;
}

}  // namespace

void leave_terminal_and_signals() {
  sigset_t all;
  ::sigfillset(&all);
  ::sigprocmask(SIG_SETMASK, &all, nullptr);
  ::setsid();
}

void close_all_but(int kept) {
  for (const int descriptor : numbered_entries("/proc/self/fd")) {
    if (descriptor > STDERR_FILENO && descriptor != kept) {
      ::close(descriptor);
    }
  }
}

void supervise(const Supervised& command) {
  leave_terminal_and_signals();
  std::signal(SIGCHLD, SIG_DFL);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  const rlimit no_core_files{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core_files);

  ::dup2(command.input >= 0 ? command.input : ::open("/dev/null", O_RDONLY), STDIN_FILENO);
  ::dup2(command.output, STDOUT_FILENO);
  ::dup2(command.output, STDERR_FILENO);
  close_all_but(command.lifeline);

  SupervisorReport report;
  pid_t child = 0;
  report.start_error = start(command, child);
  if (report.start_error == 0) {
    report.wait_status = wait_for(child, command);
    end_all_descendants();
  }
  ::send(command.lifeline, &report, sizeof report, MSG_NOSIGNAL);
  ::_exit(0);
}

}  // namespace warpbook
