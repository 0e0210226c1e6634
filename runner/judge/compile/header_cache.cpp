#include "judge/compile/header_cache.hpp"

#include <algorithm>
#include <map>

#include "platform/parallel.hpp"

namespace warpbook {
namespace {

// An entry is a folder with these two. Each appears whole or not at all.
constexpr const char* key_file = "key";
constexpr const char* result_file = "headers.gch";

// GCC does not store what most pragmas have set, such as the packing of structs.
bool has_lasting_pragma(std::string_view headers) {
  constexpr std::string_view pragma = "#pragma ";
  int open_visibilities = 0;
  for (std::size_t at = headers.find(pragma); at != std::string_view::npos;
       at = headers.find(pragma, at + 1)) {
    const std::string_view rest = headers.substr(at + pragma.size());
    if (rest.starts_with("GCC visibility")) {
      open_visibilities += rest.starts_with("GCC visibility push") ? 1 : -1;
    } else if (!rest.starts_with("GCC diagnostic") && !rest.starts_with("unroll") &&
               !rest.starts_with("GCC unroll") && !rest.starts_with("nv_")) {
      return true;
    }
  }
  return open_visibilities != 0;
}

// Removes the entries that were used longest ago. More cores have more of them in use at once.
void make_room(const Path& cache) {
  const std::size_t most_bytes = std::clamp<std::size_t>(core_count(), 4, 16) * 128 * mebibyte;
  std::multimap<fs::file_time_type, Path, std::greater<>> newest_first;
  std::error_code gone;
  for (const auto& entry : fs::directory_iterator{cache}) {
    newest_first.emplace(entry.last_write_time(gone), entry.path());
  }
  std::size_t bytes = 0;
  for (const auto& [time, entry] : newest_first) {
    for (const Path& file : files_in(entry)) {
      const std::size_t size = fs::file_size(file, gone);
      bytes += gone ? 0 : size;
    }
    if (bytes > most_bytes) {
      fs::remove_all(entry, gone);
    }
  }
}

}  // namespace

std::size_t length_of_headers(std::string_view host_code) {
  // Such as `# 4 "a.cu"`. The first line is one too, and has no line break before it.
  constexpr std::string_view ending = ".cu\"\n";
  for (std::size_t at = host_code.find(ending); at != std::string_view::npos;
       at = host_code.find(ending, at + 1)) {
    const std::size_t line = host_code.rfind('\n', at) + 1;
    if (line > 0 && host_code.substr(line).starts_with("# ")) {
      return has_lasting_pragma(host_code.substr(0, line)) ? 0 : line;
    }
  }
  return 0;
}

std::optional<Path> precompiled(const Machine& machine, const std::string& compiler,
                                const Environment& variables, std::string_view headers) try {
  const std::string key =
      machine.toolchain_identity() + '\n' + compiler + '\n' + std::string{headers};
  const Path entry = machine.setup().header_cache() / std::to_string(std::hash<std::string>{}(key));
  const FileLock lock{entry / "lock"};
  fs::last_write_time(entry, fs::file_time_type::clock::now());
  // All of it is compared, since a student could forge a hash.
  if (const std::string kept = read_output(entry / key_file); kept != key) {
    if (kept.empty()) {
      write_file(entry / key_file, key);
      make_room(entry.parent_path());
    }
    return std::nullopt;
  }
  if (!fs::exists(entry / result_file)) {
    write_file(entry / "headers.hpp", headers);
    Command command{
        {"/bin/sh", "-c", "exec " + compiler + " -x c++-header headers.hpp -o unfinished"},
        entry,
        variables};
    command.environment["TMPDIR"] = ".";
    // A warning would not be shown again.
    if (const Finished made = machine.run_compiler(command, entry);
        !made.succeeded() || !made.output.empty()) {
      return std::nullopt;
    }
    fs::rename(entry / "unfinished", entry / result_file);
    make_room(entry.parent_path());
  }
  return entry / result_file;
} catch (const std::exception&) {
  return std::nullopt;  // Another runner has removed the entry, or the disk is full.
}

}  // namespace warpbook
