// The subject: the program that an answer is linked into. It calls the functions that the referee
// asks for, and has no cases, no seed and no expected values.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <map>
#include <stdexcept>
#include <utility>

#include "harness/subject/connection.hpp"
#include "harness/subject/crash.hpp"
#include "harness/subject/exports.hpp"
#include "harness/subject/trace/log_file.hpp"
#include "harness/subject/watch.hpp"

namespace harness {

using namespace protocol;

namespace {

std::map<std::string, Handler>& exports() {
  static std::map<std::string, Handler> all;
  return all;
}

Thrown current_exception() {
  using enum Thrown::Type;
  try {
    throw;
  } catch (const std::invalid_argument& error) {
    return {invalid_argument, error.what()};
  } catch (const std::runtime_error& error) {
    return {runtime_error, error.what()};
  } catch (const std::exception& error) {
    return {other_standard, error.what()};
  } catch (...) {
    return {other, "It was not a std::exception."};
  }
}

std::string reply_to(Reader request) {
  const auto name = request.get<std::string>();
  const auto found = exports().find(name);
  if (found == exports().end()) {
    std::fprintf(stderr, "The check calls a function that no Exports<> lists: %s\n", name.c_str());
    std::_Exit(EXIT_FAILURE);
  }
  std::string reply;
  note_entry();
  try {
    reply = encode(Message::returned) + found->second(request);
  } catch (...) {
    reply = encode(Message::threw, current_exception());
  }
  note_return();
  return reply;
}

}  // namespace

void add_export(const std::string& name, Handler handler) { exports()[name] = std::move(handler); }

}  // namespace harness

// Linked in place of main, so that an answer may keep a main of its own for trying things out.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __wrap_main() {
  using namespace harness;
  // So that what the answer printed just before a crash is not lost.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  report_crashes();
  send(Message::ready);
  while (std::optional<std::string> request = receive()) {
    send_bytes(framed(reply_to(Reader{std::move(*request)})));
  }
  tracing::end_log();
  return 0;
}
