#include "bench.hpp"

#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "course/exercise.hpp"
#include "judge/result.hpp"
#include "platform/encoding.hpp"

namespace warpbook::test {
namespace {

Environment real_settings() {
  return nlohmann::json::parse(read_text(runner_folder() / "setup.json")).get<Environment>();
}

// The compilers need PATH, but a real sanitizer or debugger on it must not be found. So a folder
// that has one is replaced by links to its other programs.
std::string path_without_cuda_tools(const Path& spare) {
  const Strings hidden{"compute-sanitizer", "cuda-gdb", "ncu"};
  Strings folders;
  for (const Path folder : split(environment("PATH"), ':')) {
    std::error_code ignored;
    if (std::ranges::none_of(
            hidden, [&](const auto& tool) { return fs::exists(folder / tool, ignored); })) {
      folders.push_back(folder);
      continue;
    }
    const Path mirror = spare / std::to_string(folders.size());
    fs::create_directory(mirror);
    for (const Path& program : files_in(folder)) {
      if (!is_one_of(program.filename().string(), hidden)) {
        fs::create_symlink(fs::absolute(program), mirror / program.filename());
      }
    }
    folders.push_back(mirror);
  }
  return join(folders, ":");
}

Environment neutral_environment() {
  static const TemporaryFolder spare{fs::temp_directory_path()};
  static const std::string path = path_without_cuda_tools(spare.path());
  Environment variables;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string name = split(*entry, '=').front();
    if (!name.starts_with("WARPBOOK_") && !name.starts_with("CUDA_") &&
        !name.starts_with("MOCK_")) {
      variables[name] = environment(name.c_str());
    }
  }
  variables["PATH"] = path;
  return variables;
}

}  // namespace

std::string sum_with(const std::string& body, const std::string& before) {
  return "#include \"toy_sum.hpp\"\n" + before + "\nint toy_sum(int a, int b) { " + body + " }\n";
}

Path runner_folder() {
  Path folder = own_program();
  while (folder.filename() != "runner" && folder.has_relative_path()) {
    folder = folder.parent_path();
  }
  return folder;
}

std::string real_setting(const std::string& key) { return real_settings().at(key); }

bool has_real_gpu() {
  static const bool is_content = run({{runner_folder() / "warpbook", "doctor"}}).succeeded();
  return is_content;
}

Bench::Bench() : variables{neutral_environment()}, settings{real_settings()} {
  const Path tests = Path{settings.at("source")} / "runner" / "tests";
  fs::copy(tests / "toy", path(""), fs::copy_options::recursive);
  // Like a copy that `init` made, it has no hashes, so that a test can write to .starter folders.
  for (const char* name :
       {".warpbook", starter_hashes, "chapters/.starter-old", "chapters/.gitignore"}) {
    remove(name);
  }
  fs::create_directory(toolkit());
  for (const char* mock : {"nvcc", "probe", "device_query", "compute-sanitizer", "c++"}) {
    fs::copy(tests / "command" / "mocks" / mock, toolkit());
  }
  variables["MOCK_REAL_CXX"] = settings.at("cxx");
  variables["WARPBOOK_SANDBOX_KEEP"] = "MOCK_";
  variables["MOCK_LOG"] = path("../log");
  variables["WARPBOOK_COURSE"] = path("");
  variables["WARPBOOK_SETUP"] = path("../setup.json");
  variables["WARPBOOK_PCI_DEVICES"] = path("../pci");
  settings["work"] = path("../work folder");
  settings["ninja"] = "";
  settings["sanitizer"] = "";
  settings["nvcc"] = toolkit() / "nvcc";
  settings["device_query"] = toolkit() / "device_query";
}

Path Bench::path(const Path& relative) const {
  return (fs::canonical(folder_.path()) / "toy course" / relative).lexically_normal();
}

void Bench::write(const Path& file, const std::string& contents) const {
  write_file(path(file), contents);
}

void Bench::edit(const Path& file, const std::string& from, const std::string& to) const {
  std::string text = read_output(path(file));
  if (!contains(text, from)) {
    throw std::logic_error{file.string() + " does not have " + from};
  }
  write(file, text.replace(text.find(from), from.size(), to));
}

void Bench::remove(const Path& file) const { fs::remove_all(path(file)); }

void Bench::solve(const std::string& exercise) const {
  for (const auto& entry : fs::recursive_directory_iterator{path("solutions")}) {
    if (entry.is_regular_file() && entry.path().stem() == exercise) {
      write("chapters" / entry.path().lexically_relative(path("solutions")), read_text(entry));
    }
  }
}

void Bench::plug_in(const std::string& vendor, const std::string& device_class) const {
  const Path slot = Path{"../pci"} / (vendor + device_class);
  write(slot / "vendor", vendor + '\n');
  write(slot / "class", device_class + '\n');
}

void Bench::use_real_machine() {
  variables["PATH"] = environment("PATH");
  for (const char* tool : {"nvcc", "device_query", "sanitizer"}) {
    settings[tool] = real_setting(tool);
  }
}

Strings Bench::take_log(const std::string& word) const {
  Strings lines = lines_of(read_output(path("../log")));
  remove("../log");
  std::erase_if(lines, [&](const std::string& line) { return !contains(line, word); });
  std::ranges::sort(lines);
  return lines;
}

Process Bench::start(const Strings& arguments) const {
  write("../setup.json", nlohmann::json(settings).dump());
  Strings command{runner_folder() / program};
  append(command, arguments);
  return {command, variables, path("")};
}

Reply Bench::run(const Strings& arguments) {
  Reply reply = start(arguments).wait();
  transcript_ = "$ warpbook " + join(arguments, " ") + '\n' + excerpt(reply.err + reply.out);
  return reply;
}

Reply Bench::judge(const std::string& source) {
  write(sum_answer, source);
  return check();
}

}  // namespace warpbook::test
