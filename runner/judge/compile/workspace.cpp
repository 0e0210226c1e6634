#include "judge/compile/workspace.hpp"

#include <algorithm>

namespace warpbook {

Finished in_sequence(const std::vector<Finished>& steps) {
  Finished all;
  for (const Finished& step : steps) {
    all = {step.ending, step.code, all.output + step.output};
    if (!step.succeeded()) {
      break;
    }
  }
  return all;
}

Workspace::Workspace(const Machine& machine, const Answer& answer, const Path& folder)
    : machine_{&machine},
      folder_{folder},
      keeps_failures_{answer.is_pristine},
      lock_{folder.string() + ".lock"} {
  for (const Path& included : answer.include_folders) {
    std::string& folders = variables_.try_emplace("CPATH", environment("CPATH")).first->second;
    folders += (folders.empty() ? "" : ":") + included.string();
  }
  const std::string identity = answer.fingerprint() + '\n' + machine.toolchain_identity();
  if (read_output(folder_ / "identity") == identity) {
    return;
  }
  forget();  // First, in case we are killed halfway through the rest.
  fs::remove_all(folder_);
  for (const auto& [name, text] : answer.sources) {
    // A program's own files are compiled where they are.
    if (!answer.is_program() || !is_one_of(name, answer.learners_files)) {
      write_file(sources() / name, text);
    }
  }
  fs::create_directory(folder_ / "tmp");
  write_file(folder_ / "identity", identity);
}

Strings Workspace::outside_includes(const std::string& name) const {
  // System headers are not listed. The toolkit's are, but they change only with the toolchain.
  std::string text = read_output(folder_ / (name + ".d"));
  text = replace_all(replace_all(text.substr(text.find(':') + 1), "\\\n", " "), "\\ ", "\x01");
  Strings files = words_of(text);
  std::ranges::sort(files);
  files.erase(std::ranges::unique(files).begin(), files.end());
  Strings known{"/usr/include/", "/usr/lib/"};
  for (const std::string& option : machine_->setup().cuda_include_args) {
    known.push_back(fs::weakly_canonical(option.substr(option.find('/'))));
  }
  for (std::string& file : files) {
    file = replace_all(file, "\x01", " ");
  }
  // Resolving each of the toolkit's hundreds of headers would delay every verdict.
  const auto is_plainly_toolkits = [&](const std::string& file) {
    return std::ranges::any_of(machine_->setup().cuda_include_args, [&](const std::string& option) {
      const std::string folder = option.substr(option.find('/')) + '/';
      return file.starts_with(folder) && !contains(file.substr(folder.size()), "..");
    });
  };
  std::erase_if(files, is_plainly_toolkits);
  std::erase_if(files, [&](const Path& file) {
    if (file.is_relative()) {
      return !file.lexically_normal().has_parent_path();
    }
    const std::string real = fs::weakly_canonical(file);
    return std::ranges::any_of(known, [&](const auto& folder) { return real.starts_with(folder); });
  });
  return files;
}

Finished Workspace::run_compiler(const Strings& arguments, Environment variables,
                                 const std::vector<Path>& readable) const {
  variables.emplace("TMPDIR", "../tmp");
  variables.insert(variables_.begin(), variables_.end());
  return machine_->run_compiler({arguments, sources(), std::move(variables)}, folder_, readable);
}

Finished Workspace::step(const std::string& name, const Strings& arguments, const Strings& inputs,
                         const Environment& variables) const {
  return remember(name, {join(arguments, "\n"), join(inputs, "\n")},
                  [&] { return run_compiler(arguments, variables); });
}

Finished Workspace::remember(const std::string& name, const Strings& key,
                             const std::function<Finished()>& work) const {
  const Path log = folder_ / (name + ".log");
  const std::string heading = fingerprint(join(key, "\n")) + '\n';
  // After the heading comes a digit, which is 1 for a failure, and then the output.
  if (const std::string kept = read_output(log); kept.starts_with(heading) && kept != heading) {
    return {Ending::exited, kept[heading.size()] == '1' ? 1 : 0, kept.substr(heading.size() + 1)};
  }
  fs::remove(log);
  fs::create_directories(log.parent_path());
  const Finished finished = work();
  if (!outside_includes(name).empty()) {
    forget();  // We cannot see such a header change, so nothing is kept.
  }
  if (finished.succeeded() || (keeps_failures_ && finished.ending == Ending::exited)) {
    write_file(log, heading + (finished.succeeded() ? '0' : '1') + finished.output);
  }
  return finished;
}

}  // namespace warpbook
