// What an answer's objects define and use, and which part of that the check can reach.
#include <algorithm>
#include <set>

#include "judge/compile/build.hpp"

namespace warpbook {
namespace {

// Keeps the constructors of global objects, but not the list of start-up functions. That list leads
// to nvcc's registration of all the kernels, launched or not. A global object's destructor
// needs __dso_handle.
constexpr const char* without_registration = R"(SECTIONS {
  .text : { KEEP(*(.text.startup .text*._GLOBAL__sub_I*)) }
  .data : { PROVIDE_HIDDEN(__dso_handle = .); *(.data) }
  /DISCARD/ : { *(.init_array* .ctors*) }
}
)";

Finished run_nm(const Build& build, const Strings& options, const Strings& files) {
  Strings command{build.machine().setup().nm};
  append(command, options);
  append(command, files);
  const Workspace& workspace = build.workspace();
  return build.machine().run_compiler({command, workspace.sources()}, workspace.folder());
}

}  // namespace

Finished Build::symbols() const { return run_nm(*this, {"-C"}, objects(release)); }

Finished Build::undefined_symbols() const {
  return run_nm(*this, {"--undefined-only"}, objects(release));
}

bool Build::mentions(std::initializer_list<std::string_view> names) const {
  return std::ranges::any_of(objects(release), [&](const std::string& object) {
    const std::string bytes = read_output(workspace_.sources() / object);
    return std::ranges::any_of(names, [&](std::string_view name) { return contains(bytes, name); });
  });
}

bool Build::has_kernels() const {
  return std::ranges::any_of(optimized_ptx(),
                             [](const std::string& text) { return contains(text, ".entry"); });
}

// The linker works it out, by dropping every section that nothing refers to.
Finished Build::used_symbols() const {
  const Setup& setup = machine_->setup();
  const Finished defined = run_nm(*this, {"--defined-only"}, objects(release));
  const Finished wanted =
      run_nm(*this, {"--undefined-only"}, {setup.build / Setup::caller_target(exercise_->name)});
  if (!defined.succeeded() || !wanted.succeeded()) {
    return defined.succeeded() ? wanted : defined;
  }
  const Strings words = words_of(replace_all(wanted.output, "__real_main", "main"));
  const std::set<std::string> called_by_check{words.begin(), words.end()};
  // A shared library is entered through whatever it exports.
  std::string script = exercise_->is_shared_library ? "" : "VERSION { { local: *; }; }\n";
  for (const std::string& line : lines_of(defined.output)) {
    if (const Strings parts = words_of(line);
        parts.size() == 3 && called_by_check.contains(parts.back())) {
      script += "EXTERN(\"" + parts.back() + "\")\n";
    }
  }
  script += without_registration;
  const std::string script_file = "../release/" + fingerprint(script) + ".ld";
  write_file(workspace_.sources() / script_file, script);
  const Finished linked =
      link_step("release/used.so",
                {setup.cxx, "-shared", "-nostdlib", "-Wl,--gc-sections", "-T", script_file},
                objects(release), {});
  return linked.succeeded() ? run_nm(*this, {"-C"}, {"../release/used.so"}) : linked;
}

}  // namespace warpbook
