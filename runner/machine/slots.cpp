#include "machine/slots.hpp"

#include <algorithm>
#include <csignal>

#include "machine/semaphore.hpp"
#include "platform/limits.hpp"
#include "platform/pattern.hpp"

namespace warpbook {
namespace {

Semaphore& memory_semaphore() {
  static Semaphore semaphore;
  return semaphore;
}

Semaphore& core_semaphore() {
  static Semaphore semaphore;
  return semaphore;
}

int memory_slots() {
  // nvcc takes up to 480 MB for a reference answer. The rest is for us and for larger answers.
  constexpr std::int64_t bytes_each = std::int64_t{640} << 20U;
  constexpr std::int64_t plenty = 1024;
  return static_cast<int>(
      std::clamp<std::int64_t>(own_limits().free_bytes / bytes_each, 1, plenty));
}

// The kernel kills the largest process, which is seldom the one that we started. That one then
// reports it as a plain error. These are the words of nvcc, GCC, its linker, Clang and the shell.
bool was_killed(const Finished& compiler) {
  static const Pattern report{
      R"(^(nvcc error +: .* died due to signal 9\b|\S+: fatal error: Killed signal terminated|)"
      R"(collect2: .* terminated with signal 9\b|\S+: error: unable to execute command: Killed|Killed$))"};
  if (compiler.ending == Ending::signalled) {
    return compiler.code == SIGKILL;
  }
  return compiler.ending == Ending::exited && compiler.code != 0 &&
         std::ranges::any_of(lines_of(compiler.output), [](const std::string& line) {
           return report.search(line).has_value();
         });
}

}  // namespace

int compiler_slots() { return std::min(static_cast<int>(own_limits().cores), memory_slots()); }

Finished in_memory_slot(const Start& start) {
  Finished finished;
  memory_semaphore().run_shared(memory_slots(), [&] { finished = start(); });
  return finished;
}

void in_core_slot(const std::function<void()>& work) {
  core_semaphore().run_shared(compiler_slots(), work);
}

void with_idle_cores(const std::function<void()>& work) {
  constexpr int fewest = 4;  // A timed case has three processes.
  const int cores = static_cast<int>(own_limits().cores);
  core_semaphore().run_capped(std::max(0, cores - std::max(fewest, cores / 2)), work);
}

Finished in_compiler_slot(const Start& start) {
  Finished finished;
  in_core_slot([&] { finished = in_memory_slot(start); });
  if (was_killed(finished)) {
    memory_semaphore().run_exclusive([&] { finished = start(); });
  }
  return was_killed(finished) ? Finished{Ending::signalled, SIGKILL, finished.output} : finished;
}

void in_answer_slot(const std::function<void()>& compile) {
  static Semaphore answers;
  answers.run_shared(std::max(3, 3 * compiler_slots() / 4), compile);
}

}  // namespace warpbook
