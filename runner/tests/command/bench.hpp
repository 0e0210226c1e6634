#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "process.hpp"

namespace warpbook::test {

// Marks a case that links an answer. Meson builds no check where there is no CUDA Toolkit.
struct NeedsToolkit {
  void fill(auto& test) const {
    test.m_skip = !WARPBOOK_HAS_TOOLKIT;
    test.m_description = "There is no CUDA Toolkit, so the toy course's checks are not built.";
  }
};
inline constexpr NeedsToolkit needs_toolkit;

// Relative to the course.
inline const Path sum_folder = "chapters/01_numbers/toy_sum";
inline const Path sum_answer = sum_folder / "toy_sum.cpp";
inline const Path sum_manifest = sum_folder / "exercise.toml";
inline const Path square_answer = "chapters/02_cuda_files/toy_square/toy_square.cu";

// An answer to toy_sum. `before` is on line 2 and on, and then comes the function on one line.
std::string sum_with(const std::string& body, const std::string& before = "");

// The runner's build folder, and what its setup.json says.
Path runner_folder();
std::string real_setting(const std::string& key);

// Whether `doctor` is content with this machine.
bool has_real_gpu();

// A copy of the toy course on a made-up machine, which has a healthy toolkit and GPU until a test
// says otherwise. The scripts in mocks/ say which MOCK_ variables they read. A failed assertion
// shows the last command and its reply.
class Bench {
 public:
  Bench();

  Environment variables;  // The command's whole environment.
  Environment settings;   // Its setup.json.
  std::string program = "warpbook";

  // Commands run in the course's folder, and relative paths start there.
  [[nodiscard]] Path path(const Path& relative) const;
  [[nodiscard]] Path toolkit() const { return path("../toolkit"); }

  void write(const Path& file, const std::string& contents) const;
  // Replaces the first `from`, and throws if there is none.
  void edit(const Path& file, const std::string& from, const std::string& to) const;
  void remove(const Path& file) const;
  // Puts the reference answer in the learner's place.
  void solve(const std::string& exercise) const;

  void plug_in(const std::string& vendor, const std::string& device_class) const;
  void remove_gpu() { variables["MOCK_DRIVER"] = "none"; }
  // For answers. The probe stays a mock, so that they run.
  void use_real_nvcc() { variables["MOCK_REAL_NVCC"] = real_setting("nvcc"); }
  void use_real_machine();

  // The lines with `word` that the mocks have logged since the last call.
  [[nodiscard]] Strings take_log(const std::string& word) const;

  [[nodiscard]] Process start(const Strings& arguments) const;
  Reply run(const Strings& arguments);
  Reply check(const std::string& exercise = "toy_sum") {
    return run({"check", exercise, "--json"});
  }
  // Writes the learner's answer to toy_sum, and checks it.
  Reply judge(const std::string& source);

 private:
  struct Describe {
    const std::string* transcript;
    void operator()(std::ostream* stream) const { *stream << *transcript; }
  };

  TemporaryFolder folder_{fs::temp_directory_path()};
  std::string transcript_;
  doctest::detail::ContextScope<Describe> context_{Describe{&transcript_}};
};

}  // namespace warpbook::test
