#include "judge/compile/nvcc_steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "judge/compile/header_cache.hpp"
#include "platform/parallel.hpp"

namespace warpbook {
namespace {

// nvcc is told to keep its files here. Each step is then given a folder of its own in its place.
constexpr std::string_view placeholder = "../tmp/";
constexpr const char* parts = "parts";  // Megabytes, and so removed at the end.

// The file that a step writes, in its quotes.
std::string output_of(const std::string& step) { return step.substr(step.rfind(' ') + 1); }

// It is in the names of all that is private to the file, so the halves must agree on it. nvcc has
// one half wait for the other to make it up.
std::string module_id(const std::string& source) {
  const std::string hash = fingerprint(source);
  std::string name = source;
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return fmt::format("_{}_{}_{}_{}", hash.substr(0, 8), name.size(), name, hash.substr(8));
}

std::string folder_for(const std::string& key) { return Path{parts} / fingerprint(key); }

}  // namespace

struct NvccSteps::Half {
  std::string preprocess;
  std::string translate;  // cudafe++ for the host, or cicc for the GPU.

  [[nodiscard]] bool is_ptx() const { return translate.ends_with(".ptx\""); }
  [[nodiscard]] std::string folder() const { return folder_for(preprocess + translate); }
};

struct NvccSteps::Recipe {
  Environment variables;
  std::vector<Half> halves;
  Strings assembly;  // ptxas and fatbinary, and last the host compiler.
};

NvccSteps::NvccSteps(const Machine& machine, const Workspace& workspace)
    : machine_{&machine}, workspace_{&workspace} {
  fs::remove_all(workspace_->folder() / parts);  // Of a runner that was killed.
}

NvccSteps::~NvccSteps() {
  std::error_code ignored;
  fs::remove_all(workspace_->folder() / parts, ignored);
}

NvccSteps::Recipe NvccSteps::read_recipe(const std::string& listing) {
  Recipe recipe;
  Strings preprocessing;
  for (const std::string& line : lines_of(listing)) {
    if (!line.starts_with("#$ ") || line.starts_with("#$ rm ")) {
      continue;
    }
    const std::string step = trim(line.substr(3));
    const auto input = std::ranges::find_if(
        preprocessing, [&](const std::string& one) { return contains(step, output_of(one)); });
    if (const std::size_t equals = step.find('='); equals < step.find_first_of(" \"")) {
      recipe.variables[step.substr(0, equals)] = step.substr(equals + 1);
    } else if (step.ends_with(".ii\"") && contains(step, " -E ")) {
      preprocessing.push_back(step);
    } else if (input != preprocessing.end()) {
      recipe.halves.push_back({*input, replace_all(step, " --gen_module_id_file", "")});
    } else {
      recipe.assembly.push_back(step);
    }
  }
  return recipe;
}

Finished NvccSteps::once(const std::string& key, const std::function<Finished()>& work) {
  std::unique_lock lock{mutex_};
  const std::shared_future<Finished> result =
      made_.try_emplace(key, std::async(std::launch::deferred, work)).first->second;
  lock.unlock();
  return result.get();
}

Finished NvccSteps::list(const CudaJob& job) {
  Strings command = job.nvcc;
  append(command, job.device_options);
  append(command, {"-Xcompiler=-fPIC", "--dryrun", "--keep", "--keep-dir=../tmp", "-c", job.source,
                   "-o", "../tmp/object.o"});
  return once(join(command, "\n"), [&] {
    return machine_->run_tool({command, workspace_->sources(), workspace_->variables()},
                              workspace_->folder());
  });
}

Finished NvccSteps::run(const std::string& script, const Environment& variables,
                        const std::string& folder, const std::vector<Path>& readable) {
  return workspace_->run_compiler(
      {"/bin/sh", "-c", replace_all(script, placeholder, "../" + folder + '/')}, variables,
      readable);
}

Finished NvccSteps::make_half(const Half& half, const std::string& source,
                              const Environment& variables) {
  return once(half.folder(), [&] {
    write_file(workspace_->folder() / half.folder() / Path{source}.replace_extension(".module_id"),
               module_id(source));
    return run(fmt::format("{} -MMD -MF {}includes.d && exec {}", half.preprocess, placeholder,
                           half.translate),
               variables, half.folder());
  });
}

// Makes the halves, and puts what the later steps need of them into `folder`.
Finished NvccSteps::gather(const CudaJob& job, const Recipe& recipe, const std::string& folder) {
  const std::vector<Half>& halves = recipe.halves;
  std::vector<Finished> results(halves.size());
  for_each_index(halves.size(), halves.size(), [&](std::size_t i) {
    results[i] = make_half(halves[i], job.source, recipe.variables);
  });
  const Path& root = workspace_->folder();
  std::string includes = ":";
  for (const Half& half : halves) {
    const std::string rule = read_output(root / half.folder() / "includes.d");
    includes += rule.substr(rule.find(':') + 1);
  }
  write_file(root / job.flavour / (job.source + ".d"), includes);
  Finished all = in_sequence(results);
  if (!all.succeeded()) {
    return all;
  }
  fs::remove_all(root / folder);
  fs::create_directories(root / folder);
  for (const Half& half : halves) {
    for (const Path& file : files_in(root / half.folder())) {
      const Path copy = root / folder / file.filename();
      if (file.extension() == ".ptx") {
        const std::string text = read_output(file);
        write_file(root / job.flavour / file.filename(), text);
        write_file(copy, job.rewrite ? job.rewrite(text) : text);
      } else if (is_one_of(file.extension().string(), {".c", ".cpp"})) {
        fs::copy_file(file, copy, fs::copy_options::skip_existing);
      }
    }
  }
  return all;
}

// `step` is COMPILER "INPUT" -o "OUTPUT".
Finished NvccSteps::compile_host(const CudaJob& job, const std::string& step,
                                 const Environment& variables, const std::string& folder) {
  const std::size_t input = step.find(placeholder);
  const std::string name = split(step.substr(input + placeholder.size()), '"').front();
  const std::string compiler = step.substr(0, input - 1) + join(job.host_options, " ");
  const auto compile = [&](const std::string& options, const std::string& file,
                           const std::vector<Path>& readable) {
    return run(fmt::format("exec {} {} {}{} -o ../{}/{}.o", compiler, options, placeholder, file,
                           job.flavour, job.source),
               variables, folder, readable);
  };
  const Path here = workspace_->folder() / folder;
  const std::string code = read_output(here / name);
  const std::string headers = code.substr(0, length_of_headers(code));
  if (const auto file =
          headers.empty() ? std::nullopt : precompiled(*machine_, compiler, variables, headers)) {
    // If the compiler refuses that file, it reads the text beside it.
    write_file(here / "headers.hpp", headers);
    fs::create_symlink(*file, here / "headers.hpp.gch");
    write_file(here / "rest.cpp", code.substr(headers.size()));
    // The sandbox shows that file alone, since others hold other students' headers. Whatever the
    // compiler has to say, it says again of the whole file.
    if (Finished quick =
            compile("-Wno-attributes -include ../tmp/headers.hpp", "rest.cpp", {*file});
        quick.succeeded() && quick.output.empty()) {
      return quick;
    }
  }
  return compile("", name, {});
}

Finished NvccSteps::make_ptx(const CudaJob& job) {
  Finished listed = list(job);
  if (!listed.succeeded()) {
    return listed;
  }
  Recipe recipe = read_recipe(listed.output);
  std::erase_if(recipe.halves, [](const Half& half) { return !half.is_ptx(); });
  return gather(job, recipe, folder_for(job.flavour + job.source));
}

Finished NvccSteps::make_object(const CudaJob& job) {
  std::vector<Finished> listed(2);
  for_each_index(2, 2, [&](std::size_t i) {
    listed[i] = list(i == 0 ? job : CudaJob{job.source, job.flavour, job.nvcc, {}});
  });
  if (Finished both = in_sequence(listed); !both.succeeded()) {
    return both;
  }
  Recipe recipe = read_recipe(listed[0].output);
  const Recipe plain = read_recipe(listed[1].output);
  if (recipe.assembly.empty() || plain.halves.size() != recipe.halves.size()) {
    return {Ending::exited, 1, "The steps that nvcc --dryrun lists could not be read.\n"};
  }
  for (std::size_t i = 0; i < plain.halves.size(); ++i) {
    recipe.halves[i] = plain.halves[i].is_ptx() ? recipe.halves[i] : plain.halves[i];
  }

  const std::string folder = folder_for(job.flavour + job.source);
  Finished translated = gather(job, recipe, folder);
  if (!translated.succeeded()) {
    return translated;
  }
  const std::string host = recipe.assembly.back();
  recipe.assembly.back() = "true";
  const Finished assembled = run(join(recipe.assembly, " && "), recipe.variables, folder);
  return in_sequence(
      {translated, assembled,
       assembled.succeeded() ? compile_host(job, host, recipe.variables, folder) : Finished{}});
}

}  // namespace warpbook
