#include "course/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "platform/error.hpp"
#include "platform/pattern.hpp"

namespace warpbook {
namespace {

// No exercise can have this name. checks/meson.build builds its check.
constexpr const char* check_name = "any-program";

// An #include cannot spell these characters, and CPATH separates its folders with colons.
Path usable(const std::string& name) {
  std::error_code error;
  const Path path = fs::canonical(name, error);
  if (error) {
    throw Error{fmt::format("cannot read {}: {}", name, error.message())};
  }
  if (path.string().find_first_of("\"\\\n:") != std::string::npos) {
    throw Error{path.string() +
                " has a quote, a backslash, a colon or a line break in its path, which the "
                "compiler cannot take"};
  }
  return path;
}

std::string as_directives(const Strings& defines) {
  static const Pattern definition{R"(^([A-Za-z_]\w*(?:\([\w, .]*\))?)(=(.*))?$)"};
  std::string text;
  for (const std::string& define : defines) {
    const auto match = definition.search(define);
    if (!match || contains(define, "\n")) {
      throw Error{"-D takes NAME or NAME=VALUE, and not \"" + define + '"'};
    }
    text += fmt::format("#define {} {}\n", (*match)[1],
                        (*match)[2].empty() ? "1" : define.substr(define.find('=') + 1));
  }
  return text;
}

// Adds the file and the headers that it includes from the user's folders, so that findings can
// name their lines.
void add_with_headers(const Path& first, Answer& answer) {
  static const Pattern directive{R"(^\s*#\s*include\s*["<]([^">]+)[">])"};
  constexpr std::size_t most_files = 2000;
  std::vector<Path> queue{first};
  while (!queue.empty() && answer.paths.size() < most_files) {
    const Path file = queue.back();
    queue.pop_back();
    if (!answer.source_at(file).empty()) {
      continue;
    }
    const std::string name = answer.sources.contains(file.filename()) ? file : file.filename();
    const std::string& text = answer.sources[name] = read_text(file);
    answer.paths[file] = name;
    answer.learners_files.push_back(name);
    std::vector<Path> folders{file.parent_path()};
    folders.insert(folders.end(), answer.include_folders.begin(), answer.include_folders.end());
    for (const std::string& line : lines_of(text)) {
      const auto match = contains(line, "include") ? directive.search(line) : std::nullopt;
      for (std::size_t i = 0; match && i < folders.size(); ++i) {
        const Path header = (folders[i] / (*match)[1]).lexically_normal();
        if (fs::is_regular_file(header) && fs::file_size(header) <= most_text_bytes) {
          queue.push_back(header);
          break;
        }
      }
    }
  }
}

}  // namespace

Program read_program(const ProgramRequest& request, const Path& workbook) {
  static const Pattern plain_word{R"(^\w[\w.+-]*$)"};
  Program program{{{workbook, "", check_name}}, {}};
  Exercise& exercise = program.exercise;
  Answer& answer = program.answer;
  for (const std::string& folder : request.include_folders) {
    answer.include_folders.push_back(usable(folder));
    if (!fs::is_directory(folder)) {
      throw Error{"-I needs a folder, and " + folder + " is none"};
    }
  }
  for (const std::string& library : request.libraries) {
    if (!plain_word.search(library)) {
      throw Error{"-l takes a library's name, such as cublas, and not \"" + library + '"'};
    }
  }
  // nvcc hands file names to a shell. So it is given a plainly named file that includes the user's.
  for (const std::string& name : request.files) {
    const Path file = usable(name);
    const std::string extension = lower_case(file.extension().string());
    if (!is_one_of(extension, {".cu", ".cpp", ".cc", ".cxx", ".c"}) || !fs::is_regular_file(file)) {
      throw Error{name + " is not a .cu, .cpp or .c file"};
    }
    add_with_headers(file, answer);
    if (contains(read_output(file), std::string(1, '\0'))) {
      throw Error{name +
                  " is saved as UTF-16 or UTF-32, which nvcc cannot read. Save it as UTF-8."};
    }
    const std::string unit = fmt::format("warpbook_unit_{}{}", exercise.files.size(),
                                         is_one_of(extension, {".cu", ".c"}) ? extension : ".cpp");
    exercise.files.push_back(unit);
    answer.sources[unit] =
        fmt::format("{}#include \"{}\"\n", as_directives(request.defines), file.string());
  }
  answer.origin = usable(request.files.at(0)).parent_path();
  exercise.time_limit = Seconds{request.seconds};
  exercise.cases = {{"the program"}};
  exercise.program = {
      fs::current_path(), {Path{request.files.front()}.replace_extension()}, request.libraries};
  append(exercise.program->arguments, request.arguments);
  return program;
}

}  // namespace warpbook
