#include "course/routes.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "course/table.hpp"
#include "platform/pattern.hpp"

namespace warpbook {
namespace {

constexpr const char* whole_path = "whole_path";

// The chapters and exercises that have a folder, whether the course lists them or not.
struct CourseFolders {
  Strings chapters;
  Strings exercises;

  explicit CourseFolders(const Course& course) {
    for (const Location& location : course.locations()) {
      chapters.push_back(location.chapter);
      exercises.push_back(location.name);
    }
    std::error_code ignored;
    for (const auto& chapter : fs::directory_iterator{course.root() / "chapters"}) {
      for (const auto& exercise : fs::directory_iterator{chapter, ignored}) {
        if (fs::exists(exercise.path() / "exercise.toml", ignored)) {
          chapters.push_back(chapter.path().filename());
          exercises.push_back(exercise.path().filename());
        }
      }
    }
  }
};

// The list at `key`: one or more of `known`, each once.
Strings read_known_names(const Table& table, std::string_view key, const Strings& known,
                         const std::string& kind) {
  Strings names = table.texts(key);
  if (names.empty()) {
    table.complain(key, "must name at least one " + kind);
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!is_one_of(names[i], known)) {
      table.complain(key, i,
                     "has " + names[i] + ", which is no " + kind + ". Did you mean " +
                         nearest(names[i], known) + "?");
    }
    if (is_one_of(names[i], std::span{names}.first(i))) {
      table.complain(key, i, "has " + names[i] + " twice");
    }
  }
  return names;
}

std::vector<Elective> read_electives(const Table& file, const Strings& chapters) {
  std::vector<Elective> electives;
  for (const Table& table : file.tables("elective")) {
    table.allow_only({"chapter", "after"});
    const std::string chapter = table.text("chapter");
    if (!is_one_of(chapter, chapters)) {
      table.complain("chapter", "is no chapter. Did you mean " + nearest(chapter, chapters) + "?");
    }
    if (std::ranges::count(electives, chapter, &Elective::chapter) > 0) {
      table.complain("chapter", "is already an elective");
    }
    const Strings after = read_known_names(table, "after", chapters, "chapter");
    if (std::ranges::max(after) >= chapter) {
      table.complain("after", "must name chapters that come before " + chapter);
    }
    electives.push_back({chapter, after});
  }
  return electives;
}

// Nothing if the course does not list them all.
std::optional<Steps> steps_named(const Strings& names, const Course& course) {
  Steps steps;
  for (const std::string& name : names) {
    const std::optional<std::size_t> step = course.index_of(name);
    if (!step) {
      return std::nullopt;
    }
    steps.push_back(*step);
  }
  return steps;
}

std::vector<Route> read_routes(const Table& file, const Course& course, const Strings& exercises) {
  static const Pattern plain_name{"^[a-z0-9_]+$"};
  std::vector<Route> routes;
  Strings taken{whole_path};
  for (const Table& table : file.tables("route")) {
    table.allow_only({"name", "title", "exercises"});
    const std::string name = table.text("name");
    if (!plain_name.search(name)) {
      table.complain("name", "must be in lower case letters, digits and _");
    }
    if (is_one_of(name, taken)) {
      table.complain("name", "is that of another route");
    }
    taken.push_back(name);
    const std::string title = table.text("title");
    if (auto steps =
            steps_named(read_known_names(table, "exercises", exercises, "exercise"), course)) {
      routes.push_back({name, title, std::move(*steps)});
    }
  }
  return routes;
}

}  // namespace

Routes::Routes(const Course& course) {
  std::ranges::transform(course.locations(), std::back_inserter(chapters_), &Location::chapter);
  if (fs::exists(course.root() / routes_file)) {
    const Table file = Table::read(course.root() / routes_file, 1);
    file.allow_only({"format", "elective", "route"});
    const CourseFolders folders{course};
    electives_ = read_electives(file, folders.chapters);
    routes_ = read_routes(file, course, folders.exercises);
  }
  std::erase_if(electives_,
                [&](const Elective& one) { return !is_one_of(one.chapter, chapters_); });
  // In a course of electives alone, they are the path.
  if (std::ranges::all_of(chapters_, [&](const auto& one) { return elective(one) != nullptr; })) {
    electives_.clear();
  }
  Route path{whole_path, electives_.empty() ? "Every chapter" : "Every chapter but the electives"};
  for (std::size_t step = 0; step < chapters_.size(); ++step) {
    if (elective(chapters_[step]) == nullptr) {
      path.steps.push_back(step);
    }
  }
  routes_.insert(routes_.begin(), std::move(path));
}

Strings Routes::names() const {
  Strings names;
  std::ranges::transform(routes_, std::back_inserter(names), &Route::name);
  return names;
}

const Elective* Routes::elective(const std::string& chapter) const {
  const auto found = std::ranges::find(electives_, chapter, &Elective::chapter);
  return found == electives_.end() ? nullptr : &*found;
}

Strings Routes::opened_by(std::size_t step) const {
  const std::string& chapter = chapters_.at(step);
  const bool is_last = !is_one_of(chapter, std::span{chapters_}.subspan(step + 1));
  Strings opened;
  for (const Elective& one : electives_) {
    if (is_last && is_one_of(chapter, one.after)) {
      opened.push_back(one.chapter);
    }
  }
  return opened;
}

bool Routes::builds_on(const std::string& chapter, const std::string& other) const {
  const Elective* own = elective(chapter);
  if (own == nullptr) {
    return other <= chapter && elective(other) == nullptr;
  }
  return other == chapter || std::ranges::any_of(own->after, [&](const std::string& earlier) {
           return builds_on(earlier, other);
         });
}

Onward Routes::onward(const Route& route, std::size_t from) const {
  if (const auto here = std::ranges::find(route.steps, from); here != route.steps.end()) {
    return {Steps(here + 1, route.steps.end()), Steps(route.steps.begin(), here)};
  }
  Onward onward{{}, route.steps};
  for (std::size_t step = from + 1; step < chapters_.size(); ++step) {
    if (chapters_[step] == chapters_.at(from) && elective(chapters_[step]) != nullptr) {
      onward.ahead.push_back(step);
    }
  }
  return onward;
}

}  // namespace warpbook
