// A process between the runner and each command, which sees to it that nothing is left behind. A
// process group would not do: a process can leave one, and nobody would end it if we were killed.
#pragma once

namespace warpbook {

struct SupervisorReport {
  int start_error = 0;  // errno, if the command could not be started.
  int wait_status = 0;
};

struct Supervised {
  char* const* arguments;
  char* const* environment;
  const char* folder;
  int output;    // For the command's standard output and error.
  int lifeline;  // A socket. When the other end stops writing, the command is ended.
  int input;     // Negative for none.
  bool is_ended_gently;
};

// Call in a freshly forked child. Sends a SupervisorReport on the lifeline once all are gone.
[[noreturn]] void supervise(const Supervised& command);

// Set by start_fork_server(). If it returns false, the caller forks the supervisor itself.
inline bool (*supervise_elsewhere)(const Supervised& command) = nullptr;

// For a forked child that must outlast a Ctrl-C, and hold none of its parent's pipes and locks.
void leave_terminal_and_signals();
void close_all_but(int kept);  // And but for the three standard descriptors.

}  // namespace warpbook
