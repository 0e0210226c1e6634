// Starts every compiler and GPU program, within the sandbox or through the launcher if there is
// one.
#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "machine/findings.hpp"
#include "machine/sandbox.hpp"
#include "machine/semaphore.hpp"
#include "machine/setup.hpp"

namespace warpbook {

class Launcher;

struct MachineOptions {
  // The driver is slow to start. With this the GPU is taken to be the one from last time, and that
  // is confirmed meanwhile.
  bool assumes_device = false;
  // Every compiler and program that touches an answer is confined, and so is the probe.
  bool is_sandboxed = false;
  // CUDA_VISIBLE_DEVICES for all that runs on the GPU. If empty, ours is passed on.
  std::string gpu{};
  std::vector<Path> hidden{};  // Folders that the sandbox must not show, wherever they are.
  bool uses_launcher = true;   // If WARPBOOK_LAUNCHER is set. Never with a sandbox or a chosen GPU.
};

// This machine's toolkit and GPU, tried out with a small probe kernel. Safe to use from several
// threads.
class Machine {
 public:
  // Returns as soon as the architecture is known. The probe kernel is built and run meanwhile.
  explicit Machine(Setup setup, const MachineOptions& options = {});
  ~Machine();
  Machine(const Machine&) = delete;
  Machine(Machine&&) = delete;
  Machine& operator=(const Machine&) = delete;
  Machine& operator=(Machine&&) = delete;

  // Whether `assumes_device` was wrong. Nothing then runs on the GPU, and the caller should start
  // over.
  [[nodiscard]] bool assumed_wrongly() const;

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const Toolkit& toolkit() const { return toolkit_; }
  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const Strings& sanitizer() const { return sanitizer_; }  // The start of a command.

  // Such as "bubblewrap 0.8.0", or "none". A sandbox that cannot start is a compile_problem() with
  // the id `no-sandbox`.
  [[nodiscard]] std::string sandbox_name() const;

  // nvcc's options for the architectures of code with those needs.
  [[nodiscard]] Strings architectures(const Needs& needs) const;
  // Why such code is not for this machine, if so. It does not wait for the probe.
  [[nodiscard]] std::optional<Finding> unmet(const Needs& needs) const;

  // nvcc and the options that every use of it shares, but for the architectures.
  [[nodiscard]] Strings nvcc_command() const;

  // Changes with anything, other than a source, that could change what the compilers make.
  [[nodiscard]] std::string toolchain_identity() const;

  // Why nothing can be compiled, and why nothing can run on the GPU. They wait for the probe.
  [[nodiscard]] std::optional<Finding> compile_problem() const;
  [[nodiscard]] std::optional<Finding> gpu_problem() const;

  // Why the sanitizer cannot be trusted. It must find a planted bug, once for each start of the
  // machine. Call this only if there is no gpu_problem().
  [[nodiscard]] std::optional<Finding> sanitizer_problem() const;

  // Everything that `warpbook doctor` shows. Tries the sanitizer afresh.
  [[nodiscard]] std::vector<Finding> examine() const;

  // Runs a command once the GPU has room for it, or if it must be `alone`, once the GPU and some
  // cores are idle.
  Finished run_on_gpu(const Command& command, const Access& access, bool alone = false) const;

  // Runs a compiler once a core and memory are free for it. It may write in `workspace`.
  Finished run_compiler(const Command& command, const Path& workspace,
                        std::vector<Path> readable = {}) const;

  // Runs a quick tool that reads an answer's files.
  Finished run_tool(const Command& command, const Path& workspace) const;

  // Runs a command where the GPU is, on our terminal. Nothing can run on the GPU after it.
  [[nodiscard]] bool hand_over(Command command) const;

 private:
  [[nodiscard]] Finished run_confined(const Command& command, const Access& access) const;
  [[nodiscard]] Finished run_at_gpu(Command command, const Access& access) const;
  [[nodiscard]] Path device_record() const;
  [[nodiscard]] Command query_command() const;
  [[nodiscard]] Device query_device() const;
  void keep_driver_started() const;
  [[nodiscard]] Path probe_program() const;
  [[nodiscard]] std::vector<Finding> build_probe() const;
  [[nodiscard]] std::vector<Finding> run_probe() const;
  [[nodiscard]] Path sanitizer_proof() const;
  [[nodiscard]] Finding try_sanitizer() const;

  Setup setup_;
  std::string chosen_gpu_;
  std::optional<Sandbox> sandbox_;
  std::unique_ptr<Launcher> launcher_;
  Toolkit toolkit_;
  Device device_;
  bool device_is_assumed_ = false;
  Strings architectures_;
  Strings sanitizer_;

  mutable Semaphore gpu_;
  mutable std::mutex trying_sanitizer_;
  std::atomic<bool> is_closing_ = false;

  // Last, so that their threads end before anything they use is destroyed.
  std::shared_future<std::vector<Finding>> built_;
  std::shared_future<std::vector<Finding>> ran_;
  std::future<void> driver_kept_;
};

}  // namespace warpbook
