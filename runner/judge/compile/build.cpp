#include "judge/compile/build.hpp"

#include <algorithm>

#include "platform/encoding.hpp"
#include "platform/parallel.hpp"
#include "platform/pattern.hpp"

namespace warpbook {

std::string Build::output_for(const std::string& source, const std::string& flavour,
                              const char* ending) {
  return "../" + flavour + "/" + source + ending;
}

// -G defines a macro, which would make the code differ from what the release build runs.
Strings Build::device_options(bool is_optimized) {
  return is_optimized ? Strings{"-lineinfo", "-Xptxas=-v"} : Strings{"-G", "-U__CUDACC_DEBUG__"};
}

std::string failure_of(const Finished& tool) {
  const Strings lines = lines_of(tool.output);
  const auto error = std::ranges::find_if(lines, [](const std::string& line) {
    return !line.starts_with("#$ ") && (contains(line, "error") || contains(line, "fatal"));
  });
  return tool.describe() + (error == lines.end() ? "." : ": " + excerpt(trim(*error)));
}

Build::Build(const Machine& machine, const Exercise& exercise, const Answer& answer,
             const Path& folder)
    : machine_{&machine},
      exercise_{&exercise},
      answer_{&answer},
      flags_{read_flags(exercise, answer)},
      workspace_{machine, answer, folder} {
  if (exercise.program && sources({".cu"}).size() > 1) {
    flags_.others.emplace_back("-rdc=true");  // One of its files may call a function in another.
  }
}

Strings Build::sources(std::initializer_list<std::string_view> extensions) const {
  Strings names = exercise_->files;
  append(names, exercise_->given);
  std::erase_if(
      names, [&](const Path& name) { return !is_one_of(name.extension().string(), extensions); });
  return names;
}

Strings Build::objects(const std::string& flavour) const {
  Strings objects = sources({".cu", ".cpp", ".c"});
  for (std::string& name : objects) {
    name = output_for(name, flavour, ".o");
  }
  return objects;
}

std::vector<int> Build::other_architectures() const {
  std::vector<int> known = exercise_->also_built_for;
  std::erase_if(known, [&](int code) {
    return !std::ranges::binary_search(machine_->toolkit().targets, code);
  });
  return known;
}

Strings Build::architectures(const std::string& flavour) const {
  for (const int capability : exercise_->also_built_for) {
    if (flavour == flavour_for(capability)) {
      return architecture_args_as(capability, machine_->toolkit(), machine_->device());
    }
  }
  const bool is_the_answers_choice =
      chooses_architectures(*exercise_) && (flavour == release || flavour == debug);
  if (is_the_answers_choice) {
    return flags_.architectures;
  }
  // Only ptxas sees a call into another file, and only machine code can be linked across files.
  return sources({".cu"}).size() > 1 ? with_machine_code()
                                     : machine_->architectures(exercise_->needs);
}

Strings Build::with_machine_code() const {
  static const Pattern ptx{R"(code=compute_(\d+))"};
  const Strings chosen = machine_->architectures(exercise_->needs);
  const auto oldest = ptx.search(chosen.front());
  return !oldest || contains(join(chosen, " "), "code=sm_")
             ? chosen
             : architecture_args_as(std::stoi((*oldest)[1]), machine_->toolkit(),
                                    machine_->device());
}

Seconds Build::jit_time(const std::string& flavour) const {
  static const Pattern machine_code{R"(code=sm_(\d+))"};
  const int device = machine_->device().capability;
  const auto runs_here = [&](const std::string& option) {
    const int code = std::stoi(machine_code.search(option).value_or(Strings{"", "0"})[1]);
    return code / 10 == device / 10 && code <= device;
  };
  if (std::ranges::any_of(architectures(flavour), runs_here)) {
    return Seconds{0};
  }
  constexpr std::size_t bytes_a_second = 250'000;  // A fifth of what an idle core does.
  return std::chrono::seconds{join(optimized_ptx(), "").size() / bytes_a_second};
}

Strings Build::nvcc_command(const Strings& architectures) const {
  Strings command = machine_->nvcc_command();
  append(command, architectures);
  append(command, flags_.others);
  append(command, {lambda_option, "-I.", "-Wno-deprecated-gpu-targets"});
  return command;
}

Strings Build::host_options(const std::string& flavour) const {
  // Line tables, and no tail calls, so that a return address leads to the learner's line.
  Strings host = flavour == debug ? Strings{"-O0", "-g"} : Strings{"-O1", "-gdwarf-4", "-g1"};
  append(host, {"-ffunction-sections", "-fdata-sections"});  // For used_symbols().
  if (exercise_->is_shared_library) {
    host.emplace_back("-fvisibility=hidden");
  }
  return host;
}

CudaJob Build::cuda_job(const std::string& source, const std::string& flavour) const {
  return {source, flavour, nvcc_command(architectures(flavour)), device_options(flavour != debug),
          host_options(flavour)};
}

Finished Build::compile_cuda(const CudaJob& job) const {
  return workspace_.remember(
      job.flavour + "/" + job.source,
      {join(job.nvcc, " "), join(job.device_options, " "), join(job.host_options, " ")},
      [&] { return nvcc_.make_object(job); });
}

Finished Build::compile_host(const std::string& source, const std::string& flavour,
                             const Strings& options) const {
  const Setup& setup = machine_->setup();
  Strings command = source.ends_with(".c")
                        ? Strings{setup.cc, "-std=c11", "-Werror=implicit-function-declaration"}
                        : Strings{setup.cxx, "-std=c++20"};
  append(command, options);
  append(command, {"-fPIC", "-I."});
  append(command, setup.cuda_include_args);
  append(command, {"-MMD", "-MF", output_for(source, flavour, ".d"), "-c", source, "-o",
                   output_for(source, flavour, ".o")});
  return workspace_.step(flavour + "/" + source, command);
}

Finished Build::compile(const std::string& flavour) const {
  const Strings names = sources({".cu", ".cpp", ".c"});
  std::vector<Finished> steps(names.size());
  for_each_index(names.size(), names.size(), [&](std::size_t i) {
    steps[i] = names[i].ends_with(".cu") ? compile_cuda(cuda_job(names[i], flavour))
                                         : compile_host(names[i], flavour, host_options(flavour));
  });
  const auto failed = std::ranges::find_if_not(steps, &Finished::succeeded);
  return failed == steps.end() ? in_sequence(steps) : *failed;
}

Strings Build::optimized_ptx() const {
  Strings flavours{release};
  std::ranges::transform(exercise_->also_built_for, std::back_inserter(flavours), flavour_for);
  Strings texts;
  for (const std::string& flavour : flavours) {
    for (const Path& file : files_in(workspace_.folder() / flavour)) {
      if (file.extension() == ".ptx") {
        texts.push_back(read_output(file));
      }
    }
  }
  return texts;
}

std::vector<Finished> Build::unoptimized_ptx() const {
  std::vector<Finished> files;
  for (const std::string& source : sources({".cu"})) {
    const CudaJob job{source, "unoptimized",
                      nvcc_command({machine_->architectures(exercise_->needs).front()}),
                      device_options(false)};
    const Path name = Path{job.flavour} / source;
    Finished& file = files.emplace_back(
        workspace_.remember(name, job.nvcc, [&] { return nvcc_.make_ptx(job); }));
    if (file.succeeded()) {
      file.output = read_output((workspace_.folder() / name).replace_extension(".ptx"));
    }
  }
  return files;
}

Finished Build::assemble_again() const {
  write_file(workspace_.folder() / "plain_printf.hpp",
             "#include <cstdio>\n#define printf(...) printf(\"\")\n");
  Finished all;
  for (const std::string& source : sources({".cu"})) {
    Strings nvcc = nvcc_command(with_machine_code());
    // One block of 256 threads may have all 255 registers. A kernel's own bounds come first.
    append(nvcc, {"-include", "../plain_printf.hpp", "-Xptxas=-v,--maxntid=256,--minnctapersm=1",
                  "-fatbin", source, "-o", output_for(source, "assembled", ".fatbin")});
    Finished built = workspace_.step("assembled/" + source, nvcc);
    if (!built.succeeded()) {
      return built;
    }
    all.output += built.output;
  }
  return all;
}

Finished Build::plan() const {
  std::vector<Finished> listings;
  for (const std::string& source : sources({".cu"})) {
    listings.push_back(nvcc_.list(cuda_job(source, release)));
  }
  return in_sequence(listings);
}

}  // namespace warpbook
