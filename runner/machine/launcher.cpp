#include "machine/launcher.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <iostream>
#include <limits>
#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

#include "machine/slots.hpp"
#include "platform/encoding.hpp"
#include "platform/error.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

using SortedJson = nlohmann::json;

// Marks our lines among the launcher's own, which may also put a label in front of them.
constexpr std::string_view mark = "warpbook-reply ";

// JSON holds only UTF-8, and paths and output are any bytes. Hex also keeps each on one line.
std::string to_hex(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex;
  for (const char letter : bytes) {
    const auto byte = static_cast<unsigned char>(letter);
    hex += {digits[byte / digits.size()], digits[byte % digits.size()]};
  }
  return hex;
}

std::string from_hex(const std::string& hex) {
  constexpr int base = 16;
  std::string bytes;
  for (std::size_t i = 0; i + 1 < hex.size(); i += 2) {
    bytes += static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, base));
  }
  return bytes;
}

std::string write_request(int number, const Command& command) {
  SortedJson request{{"number", number},
                     {"folder", to_hex(command.folder.string())},
                     {"seconds", command.time_limit.count()},
                     {"output_limit", command.output_limit},
                     {"has_private_output", command.has_private_output},
                     {"environment", SortedJson::object()}};
  for (const std::string& argument : command.arguments) {
    request["arguments"].push_back(to_hex(argument));
  }
  for (const auto& [name, value] : command.environment) {
    request["environment"][name] = to_hex(value);
  }
  return request.dump() + '\n';
}

Command read_request(const SortedJson& request) {
  Command command;
  for (const SortedJson& argument : request.at("arguments")) {
    command.arguments.push_back(from_hex(argument));
  }
  for (const auto& [name, value] : request.at("environment").items()) {
    command.environment[name] = from_hex(value);
  }
  command.folder = from_hex(request.at("folder"));
  command.time_limit = Seconds{request.at("seconds").get<double>()};
  command.output_limit = request.at("output_limit");
  command.has_private_output = request.at("has_private_output");
  return command;
}

void reply(int number, const Finished& finished) {
  static std::mutex mutex;
  const std::scoped_lock lock{mutex};
  std::cout << mark << number << ' ' << static_cast<int>(finished.ending) << ' ' << finished.code
            << " x" << to_hex(finished.output) << '\n'
            << std::flush;
}

}  // namespace

std::string launcher_setting() { return trim(environment("WARPBOOK_LAUNCHER")); }

Strings through_launcher(const Strings& arguments) {
  if (launcher_setting().empty()) {
    return arguments;
  }
  // The setting is the user's own shell text. Our arguments stay words.
  Strings command{"/bin/sh", "-c", "exec " + launcher_setting() + " \"$@\"", "WARPBOOK_LAUNCHER"};
  append(command, arguments);
  return command;
}

int serve_gpu_requests() {
  reply(-1, {});
  std::cin.tie(nullptr);
  for (std::string line; std::getline(std::cin, line);) {
    std::thread{[request = SortedJson::parse(line)] {
      try {
        reply(request.at("number"), in_memory_slot([&] { return run(read_request(request)); }));
      } catch (const std::exception& error) {
        reply(request.at("number"), {Ending::abandoned, 0, error.what()});
      }
    }}.detach();
  }
  ::_exit(0);  // Nobody waits for what still runs, and its supervisors end it once we are gone.
}

Launcher::Launcher() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error{"cannot start WARPBOOK_LAUNCHER: there are too many open files"};
  }
  requests_.reset(ends[0]);
  its_input_.reset(ends[1]);
  serving_ = in_background([this] { serve_replies(); });
}

void Launcher::take_line(const std::string& line) {
  const std::scoped_lock lock{mutex_};
  const std::size_t at = line.find(mark);
  const Strings words = at == std::string::npos ? Strings{} : words_of(line.substr(at));
  if (words.size() != 5) {
    // Such as "job 7 queued and waiting for resources".
    if (!has_started_ && !closed_at_) {
      std::cerr << printable(line) + '\n';
    }
    own_output_ = excerpt(own_output_ + line + '\n');
    return;
  }
  has_started_ = true;
  if (const auto found = waiting_.find(std::stoi(words[1])); found != waiting_.end()) {
    found->second.set_value({static_cast<Ending>(std::stoi(words[2])), std::stoi(words[3]),
                             from_hex(words[4].substr(1))});
    waiting_.erase(found);
  }
}

void Launcher::serve_replies() {
  constexpr std::chrono::days longest_session{7};
  std::string unfinished;
  Command command{.arguments = through_launcher({own_program(), std::string{gpu_agent_option}}),
                  .time_limit = longest_session,
                  .output_limit = std::numeric_limits<std::size_t>::max(),
                  .input = its_input_.get(),
                  .is_ended_gently = true};
  command.on_output = [&](std::string_view bytes) {
    for (const char letter : bytes) {
      if (letter == '\n') {
        take_line(std::exchange(unfinished, ""));
      } else {
        unfinished += letter;
      }
    }
  };
  // Once the remote runner has started, closing its input should end it.
  constexpr std::chrono::seconds patience{5};
  command.is_unwanted = [&] {
    const std::scoped_lock lock{mutex_};
    return closed_at_ && (!has_started_ || Clock::now() > *closed_at_ + patience);
  };
  std::string ending;
  try {
    ending = "It " + warpbook::run(command).describe() + ".";
  } catch (const std::exception& error) {
    ending = error.what();
  }
  its_input_.reset();
  const std::scoped_lock lock{mutex_};
  is_gone_ = true;
  own_output_ += ending;
  for (auto& [number, promise] : waiting_) {
    promise.set_value({Ending::abandoned, 0, own_output_});
  }
  waiting_.clear();
}

Finished Launcher::run(const Command& command) {
  std::future<Finished> finished;
  std::string request;
  {
    const std::scoped_lock lock{mutex_};
    if (is_gone_ || closed_at_) {
      return {Ending::abandoned, 0, own_output_};
    }
    finished = waiting_[next_number_].get_future();
    request = write_request(next_number_++, command);
  }
  {
    // If this fails the launcher is gone, and serve_replies() reports that.
    const std::scoped_lock lock{writing_};
    ::send(requests_.get(), request.data(), request.size(), MSG_NOSIGNAL);
  }
  return finished.get();
}

void Launcher::close() {
  {
    const std::scoped_lock lock{mutex_};
    closed_at_ = closed_at_.value_or(Clock::now());
  }
  ::shutdown(requests_.get(), SHUT_WR);
  serving_.wait();
}

}  // namespace warpbook
