// Any CUDA program with a main(), dressed as an exercise and its answer for `warpbook diagnose`.
#pragma once

#include "course/answer.hpp"

namespace warpbook {

struct ProgramRequest {
  Strings files{};
  Strings include_folders{};
  Strings defines{};  // NAME or NAME=VALUE.
  Strings libraries{};
  Strings arguments{};
  double seconds = 20;  // What it may take when nothing slows it down.
};

struct Program {
  Exercise exercise;
  Answer answer;
};

// The files stay where they are, and the program runs in the current folder. Throws Error, naming
// the cause, for a file or an option that cannot be used.
Program read_program(const ProgramRequest& request, const Path& workbook);

}  // namespace warpbook
