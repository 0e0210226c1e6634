#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/needs.hpp"
#include "course/stage.hpp"
#include "platform/files.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"

namespace warpbook {

// The outcome that a starter, a reference answer or a variant must get.
struct Expectation {
  std::string diagnosis{};   // Empty if it must pass.
  Stage stage = Stage::run;  // The first stage that can see the mistake.
};

// Something that must or must not be in the compiled answer. One of the two patterns is set.
struct Technique {
  std::string instruction;
  std::string symbol;
  std::string message;
  bool on_device = false;  // The symbol counts only if a kernel reaches it.
  int from = 0;            // If set, each build for this architecture or a newer one must have it.
};

struct InspectRules {
  bool no_local_memory = false;
  bool no_spills = false;
  std::vector<int> machine_code_for{};
  bool ptx_for_newer = false;
  std::vector<Technique> required{};
  std::vector<Technique> forbidden{};
  bool ordered_handover = false;
};

// What the trace stage can count. docs/writing-exercises.md defines each.
enum class Measure : std::uint8_t {
  load_sectors,
  store_sectors,
  bank_conflicts,
  loads_per_element,
  store_lanes,
  atomics_per_element,
  loaded_by_one_block,
  waiting_blocks,
  bit_tests_per_element,
  shared_loads_per_element,
  load_width,
  overlapped_copies,
  loaded_by_threads,
  plain_loads
};

struct TraceLimit {
  Measure measure;
  double at_least;
  double at_most;
  std::string diagnosis;
  std::string message;
};

// How to link and start a program that has a main() of its own.
struct ProgramStart {
  Path folder;
  Strings arguments;  // From argv[0] on.
  Strings libraries;
};

struct Case {
  std::string name;
  bool is_large = false;
  bool may_skip = false;
  bool is_timed = false;
  bool ruins_gpu = false;
  bool is_untraced = false;
  bool is_hidden = false;  // From students. It runs in the run stage alone.
};

// In an instructor's copy of a check, the hidden cases follow this line.
inline constexpr const char* hidden_cases_mark = "// Hidden cases.";

// Where an exercise's files are. This much is known without reading any of them.
struct Location {
  Path root;
  std::string chapter;
  std::string name;

  [[nodiscard]] Path folder() const { return root / "chapters" / chapter / name; }
  [[nodiscard]] Path manifest() const { return folder() / "exercise.toml"; }
  [[nodiscard]] Path lesson() const { return root / "chapters" / chapter / "README.md"; }
  [[nodiscard]] Path project() const { return root / "chapters" / chapter / "project"; }
  [[nodiscard]] Path helpers() const { return root / "chapters" / "include"; }
  [[nodiscard]] Path check() const { return root / "checks" / chapter / (name + ".cpp"); }
  [[nodiscard]] Path solution() const { return root / "solutions" / chapter / name; }
};

// A checkout has this list in place of tracked .starter folders.
inline constexpr const char* starter_hashes = "chapters/.starter-hashes";

// Where the originals of a folder's sources are kept. tools/save-starters fills it.
inline Path pristine(const Path& folder) { return folder / ".starter"; }
inline Path starter_path(const Path& file) {
  return pristine(file.parent_path()) / file.filename();
}

// The same, but throws Error, with what to do, if the original is not there.
Path require_starter(const Path& file);

struct Exercise : Location {
  std::string title{};
  std::string section{};  // An anchor in the lesson.
  Strings files{};        // The learner's.
  Strings given{};
  Strings hints{};
  Strings allowed_flags{};
  Needs needs{};
  std::vector<int> also_built_for{};  // Virtual architectures.
  bool is_shared_library = false;
  std::string project_program{};  // What the answer's meson.build must make, if it has one.
  Seconds time_limit{10};
  Expectation starter{};
  InspectRules rules{};
  std::vector<TraceLimit> limits{};
  std::vector<Case> cases{};
  std::optional<ProgramStart> program{};  // Only for `diagnose`.

  // The section to reread, as a path in the course and an anchor.
  [[nodiscard]] std::string reading() const {
    return "chapters/" + chapter + "/README.md#" + section;
  }

  // The cases that `stage` must report.
  [[nodiscard]] std::vector<Case> cases_of(Stage stage) const;
};

// Reads the manifest and the check's list of cases. Throws Error with a file and a line.
Exercise load_exercise(const Location& location);

}  // namespace warpbook
