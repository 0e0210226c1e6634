#include "platform/fork_server.hpp"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "platform/files.hpp"
#include "platform/supervisor.hpp"

namespace warpbook {
namespace {

int server = -1;  // Our end of the socket.

// One message. Its strings may not fit in one, so they come in a file: the folder, the arguments
// and the environment, each ending in a zero byte.
struct Request {
  struct Facts {
    std::size_t argument_count;
    bool is_ended_gently;
  };
  struct Descriptors {
    int strings;
    int output;
    int lifeline;
    int input = -1;  // Last, since it is sent only if there is one.
  };
  Facts facts;
  Descriptors descriptors;
};

// A Request in the form that sendmsg and recvmsg take.
struct Envelope {
  Envelope(Request::Facts& facts, std::size_t descriptor_bytes) : data{&facts, sizeof facts} {
    message.msg_iov = &data;
    message.msg_iovlen = 1;
    message.msg_control = control.data();
    message.msg_controllen = CMSG_SPACE(descriptor_bytes);
  }
  iovec data;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Request::Descriptors))> control{};
  msghdr message{};
};

bool send(Request request) {
  const std::size_t bytes =
      sizeof request.descriptors - (request.descriptors.input < 0 ? sizeof(int) : 0);
  Envelope envelope{request.facts, bytes};
  cmsghdr* const header = CMSG_FIRSTHDR(&envelope.message);
  header->cmsg_len = CMSG_LEN(bytes);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), &request.descriptors, bytes);
  return TEMP_FAILURE_RETRY(::sendmsg(server, &envelope.message, MSG_NOSIGNAL)) > 0;
}

bool receive(int socket, Request& request) {
  Envelope envelope{request.facts, sizeof request.descriptors};
  const cmsghdr* const header =
      ::recvmsg(socket, &envelope.message, 0) > 0 ? CMSG_FIRSTHDR(&envelope.message) : nullptr;
  if (header != nullptr) {
    std::memcpy(static_cast<void*>(&request.descriptors), CMSG_DATA(header),
                header->cmsg_len - CMSG_LEN(0));
  }
  return header != nullptr;
}

bool ask_server(const Supervised& command) {
  std::string text = std::string{command.folder} + '\0';
  const auto add = [&](char* const* list) {
    std::size_t count = 0;
    for (; list[count] != nullptr; ++count) {
      text.append(list[count]).push_back('\0');
    }
    return count;
  };
  const std::size_t argument_count = add(command.arguments);
  add(command.environment);
  const Descriptor strings{::memfd_create("command", MFD_CLOEXEC)};
  return ::write(strings.get(), text.data(), text.size()) == std::ssize(text) &&
         send({{argument_count, command.is_ended_gently},
               {strings.get(), command.output, command.lifeline, command.input}});
}

[[noreturn]] void carry_out(const Request& request) {
  const auto [strings, output, lifeline, input] = request.descriptors;
  std::string text(static_cast<std::size_t>(::lseek(strings, 0, SEEK_END)), '\0');
  if (::pread(strings, text.data(), text.size(), 0) != std::ssize(text)) {
    ::_exit(1);
  }
  std::vector<char*> words;
  for (std::size_t at = 0; at < text.size(); at = text.find('\0', at) + 1) {
    words.push_back(&text[at]);
    if (words.size() == 1 + request.facts.argument_count) {
      words.push_back(nullptr);
    }
  }
  words.push_back(nullptr);
  supervise({&words[1], &words[request.facts.argument_count + 2], words[0], output, lifeline, input,
             request.facts.is_ended_gently});
}

[[noreturn]] void serve(int socket) {
  leave_terminal_and_signals();
  std::signal(SIGCHLD, SIG_IGN);  // Nobody waits for a supervisor.
  close_all_but(socket);
  for (Request request{}; receive(socket, request); request = {}) {
    const auto [strings, output, lifeline, input] = request.descriptors;
    if (const pid_t supervisor = ::fork(); supervisor == 0) {
      carry_out(request);
    } else if (supervisor < 0) {
      const SupervisorReport report{.start_error = errno};
      ::send(lifeline, &report, sizeof report, MSG_NOSIGNAL);
    }
    for (const int descriptor : {strings, output, lifeline, input}) {
      ::close(descriptor);
    }
  }
  ::_exit(0);
}

}  // namespace

void start_fork_server() {
  std::array<int, 2> ends{};
  if (server >= 0 || ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return;
  }
  const Descriptor its_end{ends[1]};
  if (::fork() == 0) {
    serve(its_end.get());
  }
  server = ends[0];
  supervise_elsewhere = ask_server;
}

}  // namespace warpbook
