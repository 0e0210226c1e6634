#include "program/caller.hpp"

#include <unistd.h>

#include <csetjmp>
#include <cstdio>
#include <filesystem>

#include "harness/subject/exports.hpp"

namespace {

// exit() destroys no local variables, so it must not be an exception.
std::jmp_buf after_main;
int exit_status = 0;
thread_local bool is_in_main = false;

const harness::Exports<run_main> exports;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,modernize-avoid-setjmp-longjmp)
extern "C" int __real_main(int count, char** arguments, char** environment);
extern "C" [[noreturn]] void __real_exit(int status);

extern "C" [[noreturn]] void __wrap_exit(int status) {
  if (is_in_main) {
    exit_status = status;
    std::longjmp(after_main, 1);
  }
  __real_exit(status);
}

int run_main(const std::string& folder, const std::vector<std::string>& arguments) {
  std::filesystem::current_path(folder);
  static std::vector<std::string> words;  // The program may keep pointers to them.
  static std::vector<char*> pointers;
  words = arguments;
  pointers.clear();
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);

  is_in_main = true;
  if (setjmp(after_main) == 0) {
    exit_status = __real_main(static_cast<int>(words.size()), pointers.data(), environ);
  }
  is_in_main = false;
  std::fflush(nullptr);
  return exit_status;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,modernize-avoid-setjmp-longjmp)
