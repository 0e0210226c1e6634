#include "course/exercise.hpp"

#include <algorithm>
#include <cmath>

#include "course/expectation.hpp"
#include "course/table.hpp"
#include "platform/error.hpp"
#include "platform/pattern.hpp"

namespace warpbook {
namespace {

Strings read_file_names(const Table& manifest, std::string_view key, Strings taken = {}) {
  // The names become arguments of compilers, and nvcc hands them to a shell.
  static const Pattern plain_name{R"(^\w[\w.-]*$)"};
  Strings names = manifest.texts(key);
  for (const std::string& name : names) {
    if (!plain_name.search(name)) {
      manifest.complain(key, "has \"" + name + "\", but a name holds only letters, digits and _.-");
    }
    if (is_one_of(name, taken)) {
      manifest.complain(key, "has \"" + name + "\", which is already listed");
    }
    taken.push_back(name);
  }
  return names;
}

std::vector<Technique> read_techniques(const Table& rules, std::string_view key) {
  std::vector<Technique> techniques;
  for (const Table& table : rules.tables(key)) {
    table.allow_only({"instruction", "symbol", "device_symbol", "message", "from"});
    Strings kinds{"instruction", "symbol", "device_symbol"};
    std::erase_if(kinds, [&](const std::string& kind) { return !table.has(kind); });
    if (kinds.size() != 1 || table.text(kinds.front()).empty()) {
      table.complain("instruction", "or `symbol` or `device_symbol` must be given, and only one");
    }
    const std::string& kind = kinds.front();
    if (table.has("from") && (key != "require" || kind != "instruction")) {
      table.complain("from", "is only for a required instruction");
    }
    try {
      const Pattern validated{table.text(kind)};
    } catch (const Error& error) {
      table.complain(kind, error.what());
    }
    techniques.push_back({table.text("instruction", ""),
                          kind == "instruction" ? "" : table.text(kind), table.text("message"),
                          kind == "device_symbol",
                          static_cast<int>(std::clamp(table.number("from", 0), 0.0, 1000.0))});
  }
  return techniques;
}

InspectRules read_rules(const Table& rules) {
  rules.allow_only({"no_local_memory", "no_spills", "machine_code_for", "ptx_for_newer", "require",
                    "forbid", "ordered_handover"});
  return {rules.flag("no_local_memory"),      rules.flag("no_spills"),
          rules.integers("machine_code_for"), rules.flag("ptx_for_newer"),
          read_techniques(rules, "require"),  read_techniques(rules, "forbid"),
          rules.flag("ordered_handover")};
}

TraceLimit read_limit(const Table& table) {
  // In the order of Measure, each with its diagnosis.
  static const Strings measures{"load_sectors",
                                "store_sectors",
                                "bank_conflicts",
                                "loads_per_element",
                                "store_lanes",
                                "atomics_per_element",
                                "loaded_by_one_block",
                                "waiting_blocks",
                                "bit_tests_per_element",
                                "shared_loads_per_element",
                                "load_width",
                                "overlapped_copies",
                                "loaded_by_threads",
                                "plain_loads"};
  static const Strings diagnoses{
      "uncoalesced",         "uncoalesced",           "bank-conflict", "too-many-reads",
      "idle-lanes",          "too-many-atomics",      "uneven-shares", "waits-for-unstarted-block",
      "forbidden-technique", "too-many-shared-reads", "narrow-loads",  "copies-not-overlapped",
      "forbidden-technique", "required-technique"};
  table.allow_only({"measure", "at_least", "at_most", "message"});
  const auto index = static_cast<std::size_t>(std::ranges::find(measures, table.text("measure")) -
                                              measures.begin());
  if (index == measures.size()) {
    table.complain("measure", "must be one of " + join(measures, ", "));
  }
  const TraceLimit limit{static_cast<Measure>(index), table.number("at_least", 0),
                         table.number("at_most", HUGE_VAL), diagnoses[index],
                         table.text("message")};
  if ((!table.has("at_least") && !table.has("at_most")) || !(limit.at_least <= limit.at_most)) {
    table.complain("at_most", "or `at_least` must be given, and leave room for a value");
  }
  return limit;
}

void read_build_options(const Table& manifest, Exercise& exercise) {
  static const Pattern plain_word{R"(^\w+$)"};
  constexpr int oldest = 75;
  exercise.also_built_for = manifest.integers("also_built_for");
  if (std::ranges::any_of(exercise.also_built_for, [](int code) { return code < oldest; })) {
    manifest.complain("also_built_for", "takes compute capabilities from 75 up");
  }
  exercise.needs = read_needs(manifest);
  if (std::ranges::any_of(exercise.also_built_for,
                          [&](int code) { return code < exercise.needs.capability; })) {
    manifest.complain("also_built_for", "has a compute capability below `needs_gpu`");
  }
  exercise.is_shared_library = manifest.flag("shared_library");
  exercise.project_program = manifest.text("project_program", "");
  if (is_one_of("meson.build", exercise.files) ? !plain_word.search(exercise.project_program)
                                               : !exercise.project_program.empty()) {
    manifest.complain("project_program",
                      "must name the program if `files` has meson.build, and only then");
  }
}

// The list comes from the source and not from the running program, which the answer is part of.
std::vector<Case> read_cases(const Path& check) {
  static const Pattern heading{R"re(^TEST_CASE\(\s*"((?:[^"\\]|\\["\\])+)"([\s*\w:]*)\))re"};
  const std::string source = "\n" + read_text(check);
  const std::size_t hidden_from = source.find(std::string{"\n"} + hidden_cases_mark + "\n#line ");
  std::vector<Case> cases;
  for (auto at = source.find("\nTEST_CASE"); at != std::string::npos;
       at = source.find("\nTEST_CASE", at + 1)) {
    const bool is_hidden = at > hidden_from;
    const std::string_view before =
        std::string_view{source}.substr(0, at + 1).substr(is_hidden ? hidden_from : 0);
    const auto lines = std::ranges::count(before, '\n');
    const std::string place =
        is_hidden ? "hidden/" + check.filename().string() + ":" + std::to_string(lines - 2)
                  : check.string() + ":" + std::to_string(lines);
    const auto match = heading.search(std::string_view{source}.substr(at + 1));
    if (!match) {
      throw Error{place + ": a case must be written TEST_CASE(\"one plain string\" * tag)"};
    }
    const std::string name = replace_all(replace_all((*match)[1], R"(\")", "\""), R"(\\)", "\\");
    if (std::ranges::find(cases, name, &Case::name) != cases.end()) {
      throw Error{place + ": another case has the same name"};
    }
    const std::string& tags = (*match)[2];
    if (is_hidden && (contains(tags, "timed") || contains(tags, "ruins_gpu"))) {
      throw Error{place + ": a hidden case cannot be `timed` or `ruins_gpu`"};
    }
    cases.push_back({name, is_hidden || contains(tags, "large"), contains(tags, "may_skip"),
                     contains(tags, "timed"), contains(tags, "ruins_gpu"),
                     contains(tags, "untraced"), is_hidden});
  }
  if (std::ranges::none_of(cases, [](const Case& one) {
        return !one.is_large && !one.may_skip && !one.is_timed && !one.ruins_gpu &&
               !one.is_untraced;
      })) {
    throw Error{check.string() + ":1: a check needs at least one TEST_CASE without a tag"};
  }
  return cases;
}

}  // namespace

std::vector<Case> Exercise::cases_of(Stage stage) const {
  std::vector<Case> chosen;
  std::ranges::copy_if(cases, std::back_inserter(chosen), [&](const Case& one) {
    const bool is_slowed = stage == Stage::sanitize || stage == Stage::trace;
    return one.is_timed == (stage == Stage::time) &&
           (!is_slowed || (!one.is_large && !one.ruins_gpu)) &&
           (stage != Stage::trace || !one.is_untraced);
  });
  return chosen;
}

Path require_starter(const Path& file) {
  Path saved = starter_path(file);
  if (!fs::is_regular_file(saved)) {
    throw Error{
        saved.string() +
        " is missing. Copy the unedited file there from a fresh download, or in a copy that "
        "`init` made, run `update`. If you wrote the exercise, run tools/save-starters " +
        shell_quote(file.parent_path().string())};
  }
  return saved;
}

Exercise load_exercise(const Location& location) {
  const Table manifest = Table::read(location.manifest(), 1);
  manifest.allow_only({"format", "title", "section", "files", "given", "hints", "allowed_flags",
                       "also_built_for", "shared_library", "project_program", "time_limit",
                       "needs_gpu", "needs_libraries", "starter", "inspect", "trace_limit"});
  Exercise exercise{location};
  exercise.title = manifest.text("title");
  exercise.section = manifest.text("section");
  exercise.files = read_file_names(manifest, "files");
  exercise.given = read_file_names(manifest, "given", exercise.files);
  exercise.hints = manifest.texts("hints");
  exercise.allowed_flags = manifest.texts("allowed_flags");
  if (exercise.files.empty()) {
    manifest.complain("files", "must name at least one file");
  }
  read_build_options(manifest, exercise);
  constexpr double longest_limit = 3600;
  const double limit = manifest.number("time_limit", exercise.time_limit.count());
  if (std::isnan(limit) || limit <= 0 || limit > longest_limit) {
    manifest.complain("time_limit", "must be above 0 and at most 3600 seconds");
  }
  exercise.time_limit = Seconds{limit};

  const std::optional<Table> starter = manifest.table("starter");
  if (!starter) {
    manifest.complain("starter", "is missing");
  }
  starter->allow_only({"diagnosis", "stage"});
  exercise.starter = read_expectation(*starter);
  if (const auto rules = manifest.table("inspect")) {
    exercise.rules = read_rules(*rules);
  }
  std::ranges::transform(manifest.tables("trace_limit"), std::back_inserter(exercise.limits),
                         read_limit);
  exercise.cases = read_cases(location.check());
  return exercise;
}

}  // namespace warpbook
