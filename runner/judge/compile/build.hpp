// The compiler and linker commands for one answer. A flavour is one way to build it, such as
// release.
#pragma once

#include <string>

#include "judge/compile/flags.hpp"
#include "judge/compile/nvcc_steps.hpp"

namespace warpbook {

// Completes a sentence about a tool that failed: "exited with status 1: a.cu(3): error: ...".
std::string failure_of(const Finished& tool);

// Compiles an answer's files, each with its language's compiler, and links them to the check's
// prebuilt caller.
class Build {
 public:
  // Each has a folder of that name in the workspace.
  static constexpr const char* release = "release";
  static constexpr const char* debug = "debug";
  // Without this, nvcc refuses a `__device__` lambda in host code.
  static constexpr const char* lambda_option = "--extended-lambda";
  // Like the release build, for an architecture in the exercise's `also_built_for`.
  static std::string flavour_for(int capability) { return "compute_" + std::to_string(capability); }

  Build(const Machine& machine, const Exercise& exercise, const Answer& answer, const Path& folder);

  [[nodiscard]] const Machine& machine() const { return *machine_; }
  [[nodiscard]] const Exercise& exercise() const { return *exercise_; }
  [[nodiscard]] const Answer& answer() const { return *answer_; }
  [[nodiscard]] const Flags& flags() const { return flags_; }
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  [[nodiscard]] Path program(const std::string& flavour) const {
    return workspace_.folder() / flavour / "program";
  }

  // The names of the files that are compiled, of those kinds.
  [[nodiscard]] Strings sources(std::initializer_list<std::string_view> extensions) const;

  // The exercise's `also_built_for`, without the architectures that are too new for this toolkit.
  [[nodiscard]] std::vector<int> other_architectures() const;

  // The machine's architectures. If they are PTX alone, also machine code made from that PTX.
  [[nodiscard]] Strings with_machine_code() const;

  // A generous guess at what the driver needs to compile that flavour's PTX, which it does during
  // the first launch. Zero if the flavour has machine code for this GPU.
  [[nodiscard]] Seconds jit_time(const std::string& flavour) const;

  // The first failure, or else success with what all the compilers printed.
  [[nodiscard]] Finished compile(const std::string& flavour) const;
  [[nodiscard]] Finished link(const std::string& flavour, Strings also_wrapped = {}) const;

  // Links the release objects and all of `archive` into a shared library in the workspace. Nothing
  // may stay undefined, so that a wrong signature is a linker's error that can be explained.
  [[nodiscard]] Finished link_library(const std::string& name, const Path& archive) const;

  // Compiles and links an unoptimized build whose PTX has passed through `rewrite`.
  [[nodiscard]] Finished build_rewritten(const std::string& flavour, const Rewrite& rewrite) const;

  // The same for the trace stage. `rewrite` sees each .cu file once, in order.
  [[nodiscard]] Finished build_traced(const std::string& flavour, bool is_optimized,
                                      const Rewrite& rewrite) const;

  // One text for each .cu file, or for each of its architectures.
  [[nodiscard]] Strings optimized_ptx() const;
  // Made on request. For each .cu file the output is its PTX, or else the compiler's message.
  [[nodiscard]] std::vector<Finished> unoptimized_ptx() const;

  // ptxas's report on a second build with two innocent uses of local memory removed: printf's
  // arguments, and the small spills that ptxas chooses so that more blocks fit on an SM.
  [[nodiscard]] Finished assemble_again() const;
  // What `nvcc --dryrun` prints for the release build.
  [[nodiscard]] Finished plan() const;
  // The release objects' symbols, as `nm -C` lists them.
  [[nodiscard]] Finished symbols() const;
  [[nodiscard]] Finished undefined_symbols() const;
  // Those of them that the check can reach. A kernel that nothing launches is not among them.
  [[nodiscard]] Finished used_symbols() const;
  // Whether any of these is part of a name in the release objects. It is quicker than nm.
  [[nodiscard]] bool mentions(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] bool has_kernels() const;

 private:
  // From the workspace's src/, where the compilers run.
  static std::string output_for(const std::string& source, const std::string& flavour,
                                const char* ending);
  static Strings device_options(bool is_optimized);

  [[nodiscard]] Strings objects(const std::string& flavour) const;
  [[nodiscard]] Strings architectures(const std::string& flavour) const;
  [[nodiscard]] Strings nvcc_command(const Strings& architectures) const;
  [[nodiscard]] Strings host_options(const std::string& flavour) const;
  [[nodiscard]] CudaJob cuda_job(const std::string& source, const std::string& flavour) const;
  [[nodiscard]] Finished compile_cuda(const CudaJob& job) const;
  [[nodiscard]] Finished compile_host(const std::string& source, const std::string& flavour,
                                      const Strings& options) const;
  [[nodiscard]] Finished link_step(const std::string& output, Strings command,
                                   const Strings& inputs, const Strings& libraries) const;
  [[nodiscard]] Strings from_one_ptx() const;
  [[nodiscard]] Finished compile_rewritten(CudaJob job, const Rewrite& rewrite) const;

  const Machine* machine_;
  const Exercise* exercise_;
  const Answer* answer_;
  Flags flags_;
  Workspace workspace_;
  mutable NvccSteps nvcc_{*machine_, workspace_};
};

}  // namespace warpbook
