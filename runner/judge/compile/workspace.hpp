// A build folder that remembers what has been built in it.
#pragma once

#include <functional>
#include <string>

#include "course/answer.hpp"
#include "machine/machine.hpp"

namespace warpbook {

// What the steps printed, up to the first that failed, and how that one ended.
Finished in_sequence(const std::vector<Finished>& steps);

// The folder where one answer is built. It keeps each step's result for as long as the sources and
// the toolchain stay the same, and is locked against other users while this object lives.
//
// Compilers run in its src/ and are given only relative paths made of plain characters, since nvcc
// hands its arguments to a shell.
class Workspace {
 public:
  Workspace(const Machine& machine, const Answer& answer, const Path& folder);

  [[nodiscard]] const Path& folder() const { return folder_; }
  [[nodiscard]] Path sources() const { return folder_ / "src"; }

  // For every compiler.
  [[nodiscard]] const Environment& variables() const { return variables_; }

  [[nodiscard]] Finished run_compiler(const Strings& arguments, Environment variables,
                                      const std::vector<Path>& readable = {}) const;

  // Does `work`, unless it has already been done under this name with the same `key`. If it lists
  // its includes in NAME.d, that is used to tell whether the result may be kept.
  [[nodiscard]] Finished remember(const std::string& name, const Strings& key,
                                  const std::function<Finished()>& work) const;

  // The same for a compiler or the linker, whose key is its arguments and `inputs`.
  [[nodiscard]] Finished step(const std::string& name, const Strings& arguments,
                              const Strings& inputs = {}, const Environment& variables = {}) const;

  // What the step of that name included from neither the snapshot, the system nor the toolkit.
  [[nodiscard]] Strings outside_includes(const std::string& name) const;

  // Nothing that is here now will be reused.
  void forget() const { fs::remove(folder_ / "identity"); }

 private:
  const Machine* machine_;
  Path folder_;
  // A failed compile may not list its includes, so a learner's is always tried again.
  bool keeps_failures_;
  FileLock lock_;
  Environment variables_;
};

}  // namespace warpbook
