// Chooses what watch mode shows in each state of a Session. view.cpp draws the parts.
#include <algorithm>
#include <utility>

#include "cli/browse.hpp"
#include "cli/route.hpp"
#include "cli/watch/session.hpp"
#include "machine/launcher.hpp"

namespace warpbook {
namespace {

bool lacks_a_file(const Exercise& exercise) {
  return std::ranges::any_of(exercise.files, [&](const std::string& file) {
    std::error_code ignored;
    return !fs::exists(exercise.folder() / file, ignored);
  });
}

}  // namespace

void Session::show_status(bool at_last_hint) {
  Lines lines = describe_status(status_);
  if (status_.verdict && status_.picture && wants_colour()) {
    // It takes the room that the verdict leaves. Below a long diagnosis, it has a screen's worth.
    constexpr std::size_t fewest_rows = 6;
    const std::size_t room = room_between(size_, head(), foot());
    const std::size_t used = wrap(lines, size_.columns).size();
    extend(lines, picture_lines(*status_.picture, size_.columns,
                                used + fewest_rows <= room ? room - used : room));
  }
  std::size_t top = 0;
  for (std::size_t i = 0; i < std::min(hints_shown_, exercise().hints.size()); ++i) {
    lines.emplace_back();
    top = at_last_hint ? lines.size() : 0;
    Lines hint = plain_lines(describe_hint(exercise(), i));
    hint.front().spans.front().style = Style::cyan;
    extend(lines, hint);
  }
  body_ = Scroll{std::move(lines), top};
}

Lines Session::prompt_after_pass() const {
  std::string text = "Keep experimenting, or press n to go on.";
  if (std::ranges::count(overview_.standings(), Standing::done) ==
      std::ssize(overview_.entries())) {
    text = "You have passed every exercise.";
  } else if (overview_.count(Standing::done) == overview_.route().steps.size() &&
             !overview_.next_after(current_)) {
    text = "You have finished your route. Press l for more.";
  }
  Lines lines =
      plain_lines(text + (fs::exists(exercise().solution()) ? " Press s for the walkthrough." : ""),
                  Style::green);
  extend(lines, plain_lines(describe_branches(overview_.routes(), current_), Style::cyan));
  return lines;
}

Lines Session::prompt() const {
  if (question_) {
    return plain_lines(question_->text, Style::yellow);
  }
  if (!notice_.empty() || !status_.trouble.empty()) {
    return plain_lines(notice_.empty() ? status_.trouble : notice_, Style::yellow);
  }
  if (status_.verdict == Verdict::passed) {
    return prompt_after_pass();
  }
  if (status_.verdict == Verdict::not_run) {
    return plain_lines(entry().standing == Standing::done
                           ? "These files have passed before. Press n to go on."
                           : "You can go on with n. This exercise then stays marked as not run.",
                       Style::yellow);
  }
  if (!status_.verdict && !launcher_setting().empty()) {
    return plain_lines(
        "The GPU is reached through WARPBOOK_LAUNCHER, which may have to wait in a queue.",
        Style::faint);
  }
  if (status_.verdict == Verdict::error && lacks_a_file(exercise())) {
    return plain_lines("A file is missing. Press r to get the starter back.", Style::yellow);
  }
  const bool is_setting_out =
      listed_routes(overview_) > 0 && overview_.is_on_whole_path() && current_ == 0;
  return plain_lines(std::string{"Each time you save, your answer is checked again."} +
                         (is_setting_out ? " For a shorter route, press l." : ""),
                     Style::faint);
}

Lines Session::head() const {
  Lines head = describe_exercise(exercise());
  head.push_back(describe_steps(status_));
  return head;
}

Lines Session::foot() const {
  Strings keys{"h hint",     "l list",  "t lesson", "o output",
               "s solution", "r reset", "c check",  "q quit"};
  if (may_go_on() || !status_.diagnosis.empty()) {
    keys.insert(keys.begin(), may_go_on() ? "n next" : "e why");
  }
  Lines foot = prompt();
  if (has_picture()) {
    extend(foot, plain_lines("Press p to see the picture alone.", Style::faint));
  }
  extend(foot, {progress_bar(overview_, size_.columns),
                describe_keys(question_ ? Strings{"y yes", "n no"} : keys)});
  return foot;
}

Lines Session::screen(Size size) {
  if (std::exchange(size_, size) != size && has_picture()) {
    show_status();
    if (page_ && page_->is_picture) {
      show_picture();
    }
  }
  if (page_) {
    return compose(size, {{{{page_->title, Style::bold}}}, describe_steps(status_)}, page_->text,
                   {describe_keys({"space page down", "b page up", "g top", "G end", "q back"})});
  }
  if (chosen_) {
    Strings keys{"arrows choose", "enter open", "q back"};
    if (listed_routes(overview_) > 0) {
      keys.insert(keys.end() - 1, "g routes");
    }
    return compose_list(size, overview_, *chosen_,
                        {progress_bar(overview_, size.columns), describe_keys(keys)});
  }
  return compose(size, head(), body_, foot());
}

}  // namespace warpbook
