#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "cli/watch/session.hpp"
#include "platform/invocation.hpp"

namespace warpbook {
namespace {

// Returns the signal that ended it, or 0.
int converse(Session& session) {
  constexpr std::chrono::milliseconds between_looks{30};
  Console console;
  while (!session.is_over() && console.ending_signal() == 0) {
    if (session.advance() || console.needs_drawing()) {
      console.draw(session.screen(Console::size()));
    }
    for (const std::string& key : console.wait(session.news(), between_looks)) {
      if (!session.is_over()) {
        session.press(key);
        console.draw(session.screen(Console::size()));
      }
    }
  }
  return console.ending_signal();
}

}  // namespace

int watch_command(const Context& context) {
  if (context.options.json || !context.options.names.empty() || ::isatty(STDIN_FILENO) == 0 ||
      ::isatty(STDOUT_FILENO) == 0 || environment("TERM") == "dumb") {
    return check_command(context);
  }
  Session session{context};
  if (const int signal = converse(session); signal != 0) {
    ::raise(signal);  // So that a shell knows why we ended.
    return 128 + signal;
  }
  print(fmt::format(
      "{} of {} exercises{} are done. Run {}{} to go on with {}.\n",
      session.overview().count(Standing::done), session.overview().route().steps.size(),
      session.overview().is_on_whole_path() ? "" : " of " + session.overview().route().name,
      program_name(), context.course().here() ? " outside this folder" : "",
      session.exercise().name));
  return 0;
}

}  // namespace warpbook
