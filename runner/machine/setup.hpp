// Where the compilers, the workbook and the built checks are.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files.hpp"
#include "platform/text.hpp"

namespace warpbook {

// What Meson found and where it builds, read from the setup.json that it writes.
struct Setup {
  std::string version;
  Path source;  // The workbook.
  Path build;
  Path work;  // For compiled answers.

  // Each is empty if there is none. With no ninja, everything counts as built.
  Path ninja;
  Path meson;
  Path nvcc;
  Path cxx;
  Path cc;
  Path nm;
  Path addr2line;
  Path device_query;

  Strings cuda_include_args;
  Strings cuda_link_args;
  Strings wrapped;              // The functions that the harness intercepts.
  Strings tests;                // Programs that print TAP.
  Strings courses;              // The workbook, and the courses that test the judge on a GPU.
  Path sanitizer;               // The one that the launcher installed, if it had to.
  std::string search_exercise;  // The exercise whose answer is swsearch's kernel.
  Path tools;                // This program's own tools folder, whichever workbook it is used on.
  Strings build_options;     // With which Meson can build checks like these elsewhere.
  Strings cuda_libraries{};  // Those of cuBLAS and cuSPARSE that the checks were built with.
  std::vector<Path> also_private{};  // Further folders that a sandbox must hide.

  // From the file that WARPBOOK_SETUP names, or else the one beside this program.
  static Setup load();

  // Ninja's targets, which are paths in `build`. The judge links an exercise's caller and the
  // subject's library to an answer, and the referee starts the result.
  static std::string referee_target(const std::string& exercise) {
    return "checks/" + exercise + "_referee";
  }
  static std::string caller_target(const std::string& exercise) {
    return "checks/lib" + exercise + "_caller.a";
  }
  static std::string subject_target() { return "checks/harness/libsubject.a"; }
  static std::string confine_target() { return "checks/harness/confine"; }
  static std::string recorder_target() { return "checks/harness/record.ptx"; }
  // All that one exercise needs.
  static Strings targets_of(const std::string& exercise) {
    return {referee_target(exercise), caller_target(exercise), subject_target(),
            confine_target(),         recorder_target(),       "checks/harness/empty_subject"};
  }

  [[nodiscard]] Path header_cache() const { return work / "headers"; }
  [[nodiscard]] Path diagnosis_pages() const { return source / "docs" / "diagnoses"; }

  // A tool of the CUDA Toolkit, from beside nvcc or from PATH.
  [[nodiscard]] std::optional<Path> find_cuda_tool(std::string_view name) const;

  // The file of one of `cuda_libraries`, if the toolkit still has it.
  [[nodiscard]] std::optional<Path> find_cuda_library(const std::string& name) const;
  // What the linker needs for those of the libraries that there are. nvcc takes the same.
  [[nodiscard]] Strings link_args_for(const Strings& libraries) const;

  // Brings a checkout's .starter folders up to date. Throws Error if no answer could be judged.
  void fill_starters(const Path& course) const;

  // Brings ninja's targets up to date, passing its output on if there is work. Returns the log if
  // that fails.
  [[nodiscard]] std::optional<std::string> make(
      const Strings& targets, const std::function<void(std::string_view)>& on_output = {}) const;
};

}  // namespace warpbook
