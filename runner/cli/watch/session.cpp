#include "cli/watch/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "cli/browse.hpp"
#include "cli/reset.hpp"
#include "cli/solution.hpp"
#include "cli/watch/markdown.hpp"
#include "course/page.hpp"
#include "platform/error.hpp"

namespace warpbook {
namespace {

// How far down a key moves, or 0.
std::ptrdiff_t movement(const std::string& key, std::ptrdiff_t page) {
  constexpr std::ptrdiff_t far = 1 << 30;
  const std::map<std::string, std::ptrdiff_t> moves{
      {"down", 1},  {"j", 1},           {"up", -1},   {"k", -1},  {"page-down", page}, {" ", page},
      {"b", -page}, {"page-up", -page}, {"end", far}, {"G", far}, {"home", -far},      {"g", -far}};
  const auto found = moves.find(key);
  return found == moves.end() ? 0 : found->second;
}

}  // namespace

Session::Session(const Context& context) : context_{&context}, overview_{context.course()} {
  const Course course = context.course();
  open(course.here().value_or(read_bookmark(course).value_or(overview_.start())));
}

void Session::open(std::size_t index) {
  current_ = index;
  overview_.reload(current_);
  saves_ = Saves{exercise()};
  hints_shown_ = 0;
  try {
    hints_shown_ = read_progress(exercise()).hints_seen;
    write_bookmark(exercise());
  } catch (const std::exception& error) {
    notice_ = std::string{"Your place cannot be recorded: "} + error.what();
  }
  cancel();
  try {
    show_lesson_if_new();
  } catch (const Error&) {
    page_.reset();  // The check reports a file that cannot be read.
  }
}

void Session::cancel() {
  if (job_) {
    job_.reset();
    cancelled_at_ = Saves::Clock::now();
  }
  if (page_ && page_->is_of_this_check) {
    page_.reset();
  }
  is_check_due_ = true;
  status_ = {};
  show_status();
}

void Session::start() {
  const Strings files = exercise().files;
  overview_.reload(current_);
  if (exercise().files != files) {
    saves_ = Saves{exercise()};
  }
  if (entry().fault.empty()) {
    job_.emplace(*context_, exercise());
  } else {
    status_ = JobStatus::error(exercise().name, entry().fault);
    show_status();
  }
}

bool Session::advance() {
  // A process that hangs in the GPU's driver may take long to die.
  constexpr std::chrono::seconds longest_wait{5};
  const bool was_running = !status_.verdict;
  bool has_news = job_ && job_->update(status_);
  const auto now = Saves::Clock::now();
  is_check_due_ = saves_.look(now) || is_check_due_;
  if (is_check_due_) {
    // A job that has not read the files after that look will see the save, so its build goes on.
    has_news = (job_ && job_->update(status_)) || has_news;
    if (status_.has_read_files || status_.verdict) {
      cancel();
    }
    if (saves_.have_settled(now) &&
        (job_ || Job::all_have_ended() || now - cancelled_at_ > longest_wait)) {
      is_check_due_ = false;
      if (!job_) {
        start();
      }
    }
  }
  if (has_news) {
    if (status_.verdict) {
      overview_.reload(current_);
    }
    show_status();
  }
  // The time that a stage has taken so far is on the screen too.
  constexpr std::chrono::milliseconds between_ticks{100};
  const bool has_ticked = !status_.verdict && now - drawn_at_ >= between_ticks;
  const bool needs_drawing = has_news || has_ticked || was_running != !status_.verdict;
  drawn_at_ = needs_drawing ? now : drawn_at_;
  return needs_drawing;
}

const Exercise& Session::loaded_exercise() const {
  if (!entry().fault.empty()) {
    throw Error{entry().fault};
  }
  return exercise();
}

bool Session::may_go_on() const {
  if (status_.verdict == Verdict::passed || status_.verdict == Verdict::not_run) {
    return true;
  }
  return !status_.verdict && !is_check_due_ && entry().standing != Standing::to_do;
}

void Session::press(const std::string& key) {
  try {
    const std::optional<Question> question = std::exchange(question_, std::nullopt);
    notice_.clear();
    if (question) {
      if (lower_case(key) == "y") {
        question->on_yes();
      }
    } else if ((page_ || chosen_) && is_one_of(lower_case(key), {"q", "escape"})) {
      page_.reset();
      chosen_.reset();
    } else if (chosen_) {
      press_on_list(key);
    } else if (page_) {
      page_->text.move(key == "enter" ? 1 : movement(key, page_->text.page()));
    } else {
      body_.move(movement(key, body_.page()));
      press_on_exercise(lower_case(key));
    }
  } catch (const std::exception& error) {
    notice_ = std::string{"That cannot be done: "} + error.what();
  }
}

void Session::press_on_exercise(const std::string& key) {
  static const std::map<std::string, void (Session::*)()> actions{
      {"n", &Session::go_on},          {"h", &Session::show_hint},
      {"t", &Session::show_lesson},    {"o", &Session::show_output},
      {"s", &Session::offer_solution}, {"e", &Session::show_explanation},
      {"r", &Session::offer_reset},    {"c", &Session::cancel},
      {"p", &Session::show_picture}};
  if (const auto action = actions.find(key); action != actions.end()) {
    (this->*action->second)();
  } else if (key == "l") {
    overview_.refresh();
    chosen_ = listed_routes(overview_) + current_;
  } else if (key == "q" || key == "\x04") {
    is_over_ = true;
  }
}

void Session::press_on_list(const std::string& key) {
  constexpr std::ptrdiff_t page = 10;
  const std::size_t routes = listed_routes(overview_);
  const auto last = static_cast<std::ptrdiff_t>(routes + overview_.entries().size() - 1);
  const auto chosen = static_cast<std::size_t>(
      std::clamp(static_cast<std::ptrdiff_t>(chosen_.value_or(0)) + movement(key, page),
                 std::ptrdiff_t{0}, last));
  chosen_ = chosen;
  if (key == "enter") {
    chosen_.reset();
    if (chosen < routes) {
      take_route(overview_.routes().all()[chosen]);
    } else if (chosen - routes != current_) {
      open(chosen - routes);
    }
  }
}

void Session::take_route(const Route& route) {
  try {
    overview_.choose(route);
  } catch (const std::exception& error) {
    notice_ = std::string{"Your route cannot be recorded: "} + error.what();
  }
  if (overview_.start() != current_) {
    open(overview_.start());
  }
}

void Session::go_on() {
  if (!may_go_on()) {
    notice_ = "This exercise has not passed yet. To skip it, pick another from the list (l).";
    return;
  }
  overview_.refresh();
  if (const auto next = overview_.next_after(current_)) {
    open(*next);
  } else if (const std::size_t left = overview_.count(Standing::not_run); left > 0) {
    notice_ = fmt::format(
        "That was the last one. {} could not run here: pick them from the list (l) on a machine "
        "that can run them.",
        left);
  } else if (overview_.route().steps.size() < overview_.entries().size()) {
    notice_ = "Your route has no other exercise left. The list (l) has more.";
  } else {
    notice_ = "There is no other exercise left.";
  }
}

void Session::show_hint() {
  if (loaded_exercise().hints.empty()) {
    notice_ = "This exercise has no hints. Press t for its lesson.";
    return;
  }
  if (hints_shown_ >= exercise().hints.size()) {
    notice_ = "That was the last hint.";
  }
  try {
    hints_shown_ = take_hint(exercise());
  } catch (const std::exception&) {
    ++hints_shown_;  // A folder that cannot be written is no reason to keep it back.
  }
  show_status(true);
}

Session::Page Session::lesson_page() const {
  TerminalPage lesson = read_markdown(read_text(exercise().lesson()));
  const auto start = start_of_reading(exercise().lesson(), exercise().name);
  const std::size_t top = lesson.headings[start.value_or(exercise().section)];
  return {start ? fmt::format("Read as far as \"Your turn: {}\", then press q.", exercise().name)
                : "Lesson: " + exercise().chapter,
          Scroll{std::move(lesson.lines), top}};
}

void Session::show_lesson() { page_ = lesson_page(); }

// A learner who has not begun gets the reading first, while the check is built.
void Session::show_lesson_if_new() {
  if (entry().fault.empty() && start_of_reading(exercise().lesson(), exercise().name) &&
      !is_edited(exercise(), read_answer(exercise(), exercise().folder()))) {
    page_.emplace(lesson_page()).is_of_this_check = true;
  }
}

void Session::show_output() {
  if (!status_.verdict) {
    notice_ = "The output comes when the check has finished.";
    return;
  }
  page_ = {"Full output: " + exercise().name,
           Scroll{describe_result(status_.full_output, *status_.verdict)}, true};
}

void Session::show_picture() {
  constexpr std::size_t rows_of_frame = 5;
  if (status_.picture && wants_colour()) {
    const std::size_t rows = size_.rows - std::min(size_.rows, rows_of_frame);
    page_ = {status_.picture->title, Scroll{picture_lines(*status_.picture, size_.columns, rows)},
             true, true};
  }
}

void Session::show_explanation() {
  if (!status_.diagnosis.empty()) {
    const Path page = context_->setup.diagnosis_pages() / (status_.diagnosis + ".md");
    page_ = {"Diagnosis: " + status_.diagnosis, Scroll{read_markdown(read_text(page)).lines}};
  }
}

void Session::offer_solution() {
  require_solution(loaded_exercise());
  const auto show = [this] {
    page_ = {"Walkthrough: " + exercise().name, Scroll{describe_solution(exercise())}};
  };
  if (status_.verdict == Verdict::passed || is_done(exercise())) {
    show();
  } else {
    question_ = {"You have not passed this exercise yet. Show its answer anyway?", show};
  }
}

void Session::offer_reset() {
  question_ = {"Start " + loaded_exercise().name + " afresh? A backup of your work is kept.",
               [this] {
                 notice_ = reset_and_describe(exercise());
                 cancel();
               }};
}

}  // namespace warpbook
