// Build's flavours whose PTX is rewritten on its way to ptxas.
#include <algorithm>

#include "judge/compile/build.hpp"
#include "platform/pattern.hpp"

namespace warpbook {

// nvcc has no hook between making PTX and assembling it. So this runs the commands that
// `nvcc --dryrun` lists, and rewrites the PTX in between.
Finished Build::replay(Strings nvcc, const std::string& flavour, const Rewrite& rewrite) const {
  static const Pattern assignment{R"(^\w+=)"};
  append(nvcc, {"--keep", "--keep-dir=../" + flavour, "--dryrun"});
  Command command{nvcc, workspace_.sources(), workspace_.variables()};
  Finished plan = machine_->run_tool(command, workspace_.folder());
  if (!plan.succeeded()) {
    return plan;
  }
  Finished all;
  for (std::string line : lines_of(plan.output)) {
    if (!line.starts_with("#$ ") || line.starts_with("#$ rm ")) {
      continue;
    }
    line = trim(line.substr(3));
    if (assignment.search(line)) {
      command.environment[line.substr(0, line.find('='))] = line.substr(line.find('=') + 1);
      continue;
    }
    command.arguments = {"/bin/sh", "-c", line};
    Finished step = machine_->run_compiler(command, workspace_.folder());
    if (!step.succeeded()) {
      return step;
    }
    all.output += step.output;
    if (const std::string made = replace_all(words_of(line).back(), "\"", "");
        made.ends_with(".ptx") && line.ends_with("-o \"" + made + '"')) {
      write_file(command.folder / made, rewrite(read_output(command.folder / made)));
    }
  }
  return all;
}

// Unless this very runner has done so before, since a newer one may rewrite differently. `rewrite`
// sees the PTX in either case.
Finished Build::compile_rewritten(Strings nvcc, const std::string& source,
                                  const std::string& flavour, const Rewrite& rewrite) const {
  const Path original = workspace_.folder() / flavour / (source + ".original");
  const Path done = workspace_.folder() / flavour / (source + ".done");
  const std::string rewriter =
      file_stamp("/proc/self/exe") + file_stamp(machine_->setup().build / Setup::recorder_target());
  if (read_output(done) == rewriter) {
    rewrite(read_output(original));
    return {};
  }
  fs::create_directories(done.parent_path());
  // Such code needs more registers, and with over 64 the largest blocks would not launch.
  append(nvcc, {"-maxrregcount=64", "-c", source, "-o", output_for(source, flavour, ".o")});
  const Finished built = replay(nvcc, flavour, [&](const std::string& text) {
    write_file(original, text);
    return rewrite(text);
  });
  if (built.succeeded()) {
    write_file(done, rewriter);
  }
  return built;
}

Finished Build::build_rewritten(const std::string& flavour, const Rewrite& rewrite) const {
  const Path folder = workspace_.folder() / flavour;
  fs::create_directories(folder);
  for (const std::string& source : sources({".cpp", ".c"})) {
    fs::copy_file(folder / output_for(source, release, ".o"), folder / (source + ".o"),
                  fs::copy_options::update_existing);
  }
  Strings nvcc = nvcc_command(architectures(flavour));
  append(nvcc, unoptimized_options());
  nvcc.emplace_back("-Xcompiler=-fPIC");
  for (const std::string& source : sources({".cu"})) {
    if (Finished built = compile_rewritten(nvcc, source, flavour, rewrite); !built.succeeded()) {
      return built;
    }
  }
  return link(flavour);
}

// Of the machine's architectures, those made from the newest PTX that its GPU can run.
Strings Build::from_one_ptx() const {
  static const Pattern ptx{R"(arch=compute_(\d+))"};
  const auto rank = [&](const std::string& option) {
    const int code = std::stoi(ptx.search(option).value_or(Strings{"", "0"})[1]);
    return code <= machine_->device().capability ? code : -code;
  };
  Strings options = architectures("traced");
  const int best = rank(std::ranges::max(options, {}, rank));
  std::erase_if(options, [&](const std::string& option) { return rank(option) != best; });
  return options;
}

Finished Build::build_traced(const std::string& flavour, bool is_optimized,
                             const Rewrite& rewrite) const {
  // checks/harness/subject/trace/host_hooks.cpp receives the calls that -fsanitize=thread adds.
  const Strings host = is_optimized
                           ? Strings{"-O1", "-gdwarf-4", "-g1", "-fPIC"}
                           : Strings{"-O0",   "-gdwarf-4",         "-g1",
                                     "-fPIC", "-fsanitize=thread", "-U__SANITIZE_THREAD__"};
  Strings nvcc = nvcc_command(from_one_ptx());
  append(nvcc, is_optimized ? Strings{"-lineinfo"} : unoptimized_options());
  nvcc.push_back("-Xcompiler=" + join(host, ","));
  for (const std::string& source : sources({".cu", ".cpp", ".c"})) {
    Strings command = compile_command(source, flavour);
    append(command, host);
    if (Finished built = source.ends_with(".cu") ? compile_rewritten(nvcc, source, flavour, rewrite)
                                                 : workspace_.step(Path{flavour} / source, command);
        !built.succeeded()) {
      return built;
    }
  }
  return link(flavour, {"memcpy", "memmove", "memset"});
}

}  // namespace warpbook
