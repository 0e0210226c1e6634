// Build's flavours whose PTX is rewritten on its way to ptxas.
#include <algorithm>

#include "judge/compile/build.hpp"
#include "platform/pattern.hpp"

namespace warpbook {

// Unless this very runner has done so before, since a newer one may rewrite differently. `rewrite`
// sees the PTX in either case.
Finished Build::compile_rewritten(CudaJob job, const Rewrite& rewrite) const {
  const Path name = Path{job.flavour} / job.source;
  const Path original = (workspace_.folder() / name) += ".original";
  bool has_seen_ptx = false;
  job.rewrite = [&](const std::string& text) {
    has_seen_ptx = true;
    write_file(original, text);
    return rewrite(text);
  };
  // Such code needs more registers, and with over 64 the largest blocks would not launch.
  job.device_options.emplace_back("-Xptxas=-maxrregcount=64");
  const Finished built =
      workspace_.remember(name,
                          {file_stamp("/proc/self/exe"),
                           file_stamp(machine_->setup().build / Setup::recorder_target())},
                          [&] { return nvcc_.make_object(job); });
  if (built.succeeded() && !has_seen_ptx) {
    rewrite(read_output(original));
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
  for (const std::string& source : sources({".cu"})) {
    const CudaJob job{source, flavour, nvcc_command(architectures(flavour)), device_options(false),
                      host_options(flavour)};
    if (Finished built = compile_rewritten(job, rewrite); !built.succeeded()) {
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
  Strings host = host_options(flavour);
  append(host,
         is_optimized ? Strings{} : Strings{"-O0", "-fsanitize=thread", "-U__SANITIZE_THREAD__"});
  for (const std::string& source : sources({".cu", ".cpp", ".c"})) {
    const CudaJob job{source, flavour, nvcc_command(from_one_ptx()), device_options(is_optimized),
                      host};
    if (Finished built = source.ends_with(".cu") ? compile_rewritten(job, rewrite)
                                                 : compile_host(source, flavour, host);
        !built.succeeded()) {
      return built;
    }
  }
  return link(flavour, {"memcpy", "memmove", "memset"});
}

}  // namespace warpbook
