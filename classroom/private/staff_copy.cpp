#include "classroom/private/staff_copy.hpp"

#include <algorithm>

#include "classroom/private/private_folder.hpp"
#include "copy/place.hpp"
#include "platform/encoding.hpp"
#include "platform/error.hpp"
#include "platform/process.hpp"

namespace warpbook {
namespace {

// Its files are read-only, since an edit belongs in the private folder and would be lost here.
// Those that have not changed keep their times, so that Ninja has nothing to do for them.
void write_copy(const Path& root, const ShippedWorkbook& workbook) {
  std::vector<Path> stale;
  std::error_code ignored;
  for (const auto& entry : fs::recursive_directory_iterator{root, ignored}) {
    if (!entry.is_directory() && !workbook.files.contains(entry.path().lexically_relative(root))) {
      stale.push_back(entry);
    }
  }
  for (Path file : stale) {
    while (fs::remove(file, ignored)) {  // And each folder that this leaves empty.
      file = file.parent_path();
    }
  }
  for (const auto& [name, file] : workbook.files) {
    if (!fs::exists(root / name) || read_output(root / name) != file.bytes) {
      place_file(root / name, file.bytes, file.is_program);
      fs::permissions(root / name, fs::perms::owner_write, fs::perm_options::remove);
    }
  }
}

Path require_tool(const Path& known, const std::string& name) {
  const std::optional<Path> tool = fs::exists(known) ? known : find_program(name);
  if (!tool) {
    throw Error{"private checks are built with " + name + ", which is not on PATH"};
  }
  return *tool;
}

void configure_staff_build(const Setup& setup) {
  Command command{{setup.meson, "setup", setup.build, setup.source, "-Dtests=false",
                   "-Dnvcc=" + setup.nvcc.string()},
                  {},
                  {{"CXX", shell_quote(setup.cxx.string())},
                   {"CC", shell_quote(setup.cc.string())},
                   {"PATH", setup.meson.parent_path().string() + ':' +
                                setup.ninja.parent_path().string() + ':' + environment("PATH")}}};
  append(command.arguments, setup.build_options);

  const Path stamp = setup.build / ".warpbook-configured";
  const std::string wanted = join(command.arguments, "\n") + '\n' + setup.cxx.string();
  if (read_output(stamp) == wanted) {
    return;
  }
  fs::remove_all(setup.build);
  if (const Finished finished = run(command); !finished.succeeded()) {
    throw Error{"the private checks cannot be built. Meson " + finished.describe() + ":\n" +
                excerpt(finished.output)};
  }
  write_file(stamp, wanted);
}

}  // namespace

Path assemble_staff_copy(const Setup& setup, const Path& private_folder) {
  if (!fs::is_directory(private_folder)) {
    throw Error{"the course file's private folder, " + private_folder.string() + ", is not there"};
  }
  setup.fill_starters(setup.source);
  ShippedWorkbook workbook = read_shipped_workbook(setup.source);
  require_private(private_folder, workbook.root);
  add_for_staff(workbook, private_folder);

  // Meson looks for a check's files only when it configures, which a change to this list makes it
  // do.
  Strings names;
  for (const auto& [name, file] : workbook.files) {
    names.push_back(name);
  }
  workbook.files.at("chapters/exercises.txt").bytes += "# " + fingerprint(join(names, "\n")) + '\n';

  const Path root = private_folder / staff_place;
  fs::create_directories(root);
  fs::permissions(root.parent_path(), fs::perms::owner_all);
  const FileLock lock{root.parent_path() / "lock"};
  write_file(root.parent_path() / ".gitignore", "*\n");
  write_copy(root, workbook);
  return root;
}

Setup setup_for_staff_copy(Setup setup, const Path& root) {
  setup.also_private = {setup.source, setup.build, private_folder_around(root)};
  setup.source = root;
  setup.build = root.parent_path() / "build";
  setup.meson = require_tool(setup.meson, "meson");
  setup.ninja = require_tool(setup.ninja, "ninja");
  const FileLock lock{root.parent_path() / "lock"};
  configure_staff_build(setup);
  return setup;
}

}  // namespace warpbook
