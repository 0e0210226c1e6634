#include "machine/machine.hpp"

#include <algorithm>
#include <fstream>

#include "machine/launcher.hpp"
#include "machine/sanitizer.hpp"
#include "machine/slots.hpp"
#include "platform/encoding.hpp"
#include "platform/error.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

constexpr Seconds driver_time_limit{60};
constexpr const char* other_gpu = "other-gpu";
constexpr const char* probe_source = "runner/machine/probe.cu";

bool nvidia_device_on_bus() {
  const std::string chosen = environment("WARPBOOK_PCI_DEVICES");
  std::error_code ignored;
  fs::directory_iterator devices{chosen.empty() ? "/sys/bus/pci/devices" : chosen, ignored};
  return std::ranges::any_of(devices, [](const fs::directory_entry& device) {
    // Class 3 is display controllers, which includes cards that have no output.
    return read_output(device.path() / "vendor").starts_with("0x10de") &&
           read_output(device.path() / "class").starts_with("0x03");
  });
}

std::optional<Finding> first_blocker(const std::vector<Finding>& findings) {
  const auto found = std::ranges::find(findings, true, &Finding::blocks);
  return found == findings.end() ? std::nullopt : std::optional{*found};
}

}  // namespace

Machine::Machine(Setup setup, const MachineOptions& options)
    : setup_{std::move(setup)}, chosen_gpu_{options.gpu}, sanitizer_{sanitizer_command(setup_)} {
  if (options.is_sandboxed) {
    sandbox_.emplace(setup_, options.hidden);
  } else if (options.uses_launcher && options.gpu.empty() && !launcher_setting().empty()) {
    launcher_ = std::make_unique<Launcher>();
  }
  device_ = parse_device(options.assumes_device ? read_output(device_record()) : "");
  device_is_assumed_ = device_.capability > 0;
  auto query = in_background([&] {
    if (!device_is_assumed_) {
      device_ = query_device();
    }
  });
  toolkit_ = parse_toolkit(run({{setup_.nvcc, "--version"}}).output,
                           run({{setup_.nvcc, "--list-gpu-code"}}).output);
  query.get();
  architectures_ = architecture_args(environment("WARPBOOK_ARCHITECTURES"), toolkit_, device_);
  built_ = in_background([this] { return build_probe(); });
  ran_ = in_background([this] { return run_probe(); });
  if (device_.capability > 0 && !launcher_) {
    driver_kept_ = in_background([this] { keep_driver_started(); });
  }
}

Machine::~Machine() {
  is_closing_ = true;
  if (launcher_) {
    launcher_->close();  // The probe may be waiting in its queue.
  }
}

Finished Machine::run_confined(const Command& command, const Access& access) const {
  return sandbox_ ? sandbox_->run(command, access) : run(command);
}

Finished Machine::run_at_gpu(Command command, const Access& access) const {
  if (!chosen_gpu_.empty()) {
    command.environment["CUDA_VISIBLE_DEVICES"] = chosen_gpu_;
  }
  if (launcher_) {
    return launcher_->run(command);
  }
  return in_memory_slot(
      [&] { return sandbox_ ? sandbox_->run(command, access, true) : run(command); });
}

// One for each machine and choice of GPU, since a cluster's nodes may share a build folder.
Path Machine::device_record() const {
  std::string boot;
  std::ifstream{"/proc/sys/kernel/random/boot_id"} >> boot;
  return setup_.work / "devices" /
         fingerprint(boot + environment("CUDA_VISIBLE_DEVICES") + chosen_gpu_ +
                     (launcher_ ? launcher_setting() : ""));
}

// Never for the sandbox: the driver may have yet to make its device files.
Command Machine::query_command() const {
  Command command{.arguments = {setup_.device_query}, .time_limit = driver_time_limit};
  if (!chosen_gpu_.empty()) {
    command.environment["CUDA_VISIBLE_DEVICES"] = chosen_gpu_;
  }
  return command;
}

// The driver sets a GPU up for its first process and undoes that after its last, which takes longer
// than making a context. So one process stays, with no context of its own.
void Machine::keep_driver_started() const {
  Command command = query_command();
  command.arguments.emplace_back("--stay");
  command.time_limit = Seconds::max();
  command.is_unwanted = [this] { return is_closing_.load(); };
  run(command);
}

Device Machine::query_device() const {
  const Command command = query_command();
  const Finished answer = launcher_ ? launcher_->run(command) : run(command);
  if (answer.ending == Ending::abandoned) {
    Device unreached;
    unreached.launcher_failure = join(lines_of(answer.output), " ");
    return unreached;
  }
  if (answer.ending == Ending::not_started) {
    throw Error{setup_.device_query.string() + " " + answer.describe() +
                ". ./warpbook builds it, and so does `meson compile`."};
  }
  Device device = parse_device(answer.output);
  if (!answer.succeeded()) {
    // The driver crashed or hung, so it gave no code of its own.
    constexpr int unknown_error = 999;
    device.status = unknown_error;
  }
  device.on_bus = device.capability == 0 && nvidia_device_on_bus();
  try {
    write_file(device_record(), answer.output);
  } catch (const std::exception&) {
    return device;  // Whatever needs that folder next will say what is wrong with it.
  }
  return device;
}

std::string Machine::sandbox_name() const { return sandbox_ ? sandbox_->name() : "none"; }

Strings Machine::architectures(const Needs& needs) const {
  return architecture_args_from(needs.capability, architectures_, toolkit_, device_);
}

std::optional<Finding> Machine::unmet(const Needs& needs) const {
  Strings missing = needs.libraries;
  std::erase_if(
      missing, [&](const std::string& name) { return setup_.find_cuda_library(name).has_value(); });
  return assess_needs(needs, missing, toolkit_, device_);
}

Strings Machine::nvcc_command() const { return {setup_.nvcc, "-ccbin", setup_.cxx, "-std=c++20"}; }

std::string Machine::toolchain_identity() const {
  Strings parts{
      file_stamp(setup_.nvcc),  file_stamp(setup_.cxx),           file_stamp(setup_.cc),
      file_stamp(setup_.meson), std::to_string(toolkit_.version), join(architectures_, " ")};
  for (const char* variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "CPATH"}) {
    parts.push_back(environment(variable));
  }
  return join(parts, "\n");
}

Path Machine::probe_program() const {
  return setup_.work / "probes" /
         fingerprint(toolchain_identity() + sandbox_name() +
                     file_stamp(setup_.source / probe_source));
}

std::vector<Finding> Machine::build_probe() const {
  std::vector<Finding> findings{assess_toolkit(toolkit_, setup_.nvcc)};
  if (sandbox_ && !findings.back().blocks) {
    findings.push_back(sandbox_->examine());
  }
  if (findings.back().blocks) {
    return findings;
  }
  Finished build;
  if (const Path program = probe_program(); !fs::exists(program)) {
    const TemporaryFolder folder{program.parent_path()};
    fs::copy_file(setup_.source / probe_source, folder.path() / "probe.cu");
    Command command{nvcc_command(), folder.path()};
    append(command.arguments, architectures_);
    append(command.arguments, {"probe.cu", "-o", "probe"});
    build = in_compiler_slot([&] { return run_confined(command, {.writable = {folder.path()}}); });
    if (build.succeeded()) {
      fs::rename(folder.path() / "probe", program);
    }
  }
  findings.push_back(assess_probe_build(build, setup_.cxx));
  return findings;
}

std::vector<Finding> Machine::run_probe() const {
  const Device device = device_is_assumed_ ? query_device() : device_;
  if (device.capability != device_.capability && !device.launcher_failure) {
    return {{"gpu", "The GPU is not the one from last time.", other_gpu, "Run the command again.",
             true}};
  }
  std::vector<Finding> findings{assess_device(device)};
  if (findings.back().blocks || toolkit_.targets.empty()) {
    return findings;
  }
  findings.push_back(assess_architecture(toolkit_, device));
  if (!findings.back().blocks && !compile_problem()) {
    const Finished probe = run_at_gpu(
        {.arguments = {probe_program()}, .time_limit = driver_time_limit}, {{probe_program()}});
    findings.push_back(assess_probe_run(probe, toolkit_, device));
  }
  return findings;
}

bool Machine::assumed_wrongly() const {
  // An answer that never needed the GPU should not wait in a queue for it.
  const bool is_queued = launcher_ && ran_.wait_for(Seconds{0}) != std::future_status::ready;
  return device_is_assumed_ && !is_queued && ran_.get().front().id == other_gpu;
}

std::optional<Finding> Machine::compile_problem() const { return first_blocker(built_.get()); }

std::optional<Finding> Machine::gpu_problem() const {
  const std::optional<Finding> problem = first_blocker(ran_.get());
  return problem ? problem : compile_problem();
}

// This file exists once the sanitizer has found the planted bug on this GPU.
Path Machine::sanitizer_proof() const {
  return device_record() +=
         "-" + fingerprint(file_stamp(sanitizer_.front()) +
                           file_stamp(setup_.build / Setup::confine_target()) + sandbox_name() +
                           std::to_string(device_.driver_version));
}

Finding Machine::try_sanitizer() const {
  if (sanitizer_.empty()) {
    return missing_sanitizer();
  }
  // The probe is confined as a subject is, since a sanitizer that failed to follow it there would
  // report no errors. confine expects the program's output on descriptor 5.
  const Path confine = setup_.build / Setup::confine_target();
  if (const auto problem = setup_.make({Setup::confine_target()})) {
    throw Error{"the harness does not build:\n" + excerpt(*problem)};
  }
  Command command{.arguments = {"/bin/sh", "-c", R"(exec "$@" 5>&1)", "sh"},
                  .time_limit = driver_time_limit};
  append(command.arguments, sanitizer_);
  append(command.arguments, {"--report-api-errors", "no", confine, probe_program()});
  const Access access{{confine, probe_program()}};
  const Finished clean = run_on_gpu(command, access);
  command.arguments.emplace_back("overrun");
  const Finished planted = probe_ran(clean) ? run_on_gpu(command, access) : clean;
  Finding finding = assess_sanitizer(clean, planted, sanitizer_.front());
  if (finding.blocks) {
    fs::remove(sanitizer_proof());
  } else {
    write_file(sanitizer_proof(), "");
  }
  return finding;
}

std::optional<Finding> Machine::sanitizer_problem() const {
  const std::scoped_lock lock{trying_sanitizer_};
  const bool is_proven = !sanitizer_.empty() && fs::exists(sanitizer_proof());
  return is_proven ? std::nullopt : first_blocker({try_sanitizer()});
}

std::vector<Finding> Machine::examine() const {
  std::vector<Finding> findings = built_.get();
  findings.insert(findings.end(), ran_.get().begin(), ran_.get().end());
  findings.push_back(!sanitizer_.empty() && gpu_problem()
                         ? Finding{"sanitizer", sanitizer_.front() + " (not tried)"}
                         : try_sanitizer());
  return findings;
}

Finished Machine::run_on_gpu(const Command& command, const Access& access, bool alone) const {
  // A check may take 2 GB, and its context some more. Beyond eight, they only wait for each other.
  constexpr int mebibytes_each = 3072;
  Finished finished;
  const auto work = [&] { finished = run_at_gpu(command, access); };
  if (alone) {
    gpu_.run_exclusive(work, with_idle_cores);
  } else {
    gpu_.run_shared(std::clamp(device_.mebibytes / mebibytes_each, 1, 8), work);
  }
  return finished;
}

Finished Machine::run_compiler(const Command& command, const Path& workspace,
                               std::vector<Path> readable) const {
  readable.push_back(setup_.build / "checks");
  return in_compiler_slot([&] { return run_confined(command, {readable, {workspace}}); });
}

Finished Machine::run_tool(const Command& command, const Path& workspace) const {
  return run_confined(command, {{workspace}});
}

bool Machine::hand_over(Command command) const {
  if (launcher_) {
    launcher_->close();  // The user's quota may be one GPU.
    command.arguments = through_launcher(command.arguments);
  }
  return run_interactively(command);
}

}  // namespace warpbook
