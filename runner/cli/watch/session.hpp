#pragma once

#include <functional>
#include <optional>

#include "cli/watch/saves.hpp"
#include "cli/watch/view.hpp"

namespace warpbook {

// The state of watch mode, and what keys, saves and the judge's news do to it.
class Session {
 public:
  // On the exercise where the learner left off.
  explicit Session(const Context& context);

  [[nodiscard]] bool is_over() const { return is_over_; }
  [[nodiscard]] const Exercise& exercise() const { return entry().exercise; }
  [[nodiscard]] const Overview& overview() const { return overview_; }
  [[nodiscard]] int news() const { return job_ ? job_->descriptor() : -1; }

  // Looks at the files and at the check, and starts one if it is due. Returns whether the screen
  // may have changed.
  bool advance();

  void press(const std::string& key);
  Lines screen(Size size);

 private:
  struct Page {
    std::string title;
    Scroll text;
    bool is_of_this_check = false;  // So a save closes it.
    bool is_picture = false;        // It is drawn anew for each size of the terminal.
  };
  struct Question {
    std::string text;
    std::function<void()> on_yes;
  };

  [[nodiscard]] const Overview::Entry& entry() const { return overview_.entries().at(current_); }
  // The exercise, for what needs its manifest. Throws Error if that cannot be read.
  [[nodiscard]] const Exercise& loaded_exercise() const;
  [[nodiscard]] bool may_go_on() const;
  [[nodiscard]] bool has_picture() const { return status_.picture && wants_colour(); }
  [[nodiscard]] Lines prompt() const;
  [[nodiscard]] Lines prompt_after_pass() const;
  [[nodiscard]] Lines head() const;
  [[nodiscard]] Lines foot() const;
  [[nodiscard]] Page lesson_page() const;

  void open(std::size_t index);
  void cancel();
  void start();
  void show_status(bool at_last_hint = false);

  void press_on_exercise(const std::string& key);
  void press_on_list(const std::string& key);
  void take_route(const Route& route);
  void go_on();
  void show_hint();
  void show_lesson();
  void show_lesson_if_new();
  void show_output();
  void show_picture();
  void show_explanation();
  void offer_solution();
  void offer_reset();

  const Context* context_;
  Overview overview_;
  std::size_t current_ = 0;
  Saves saves_{exercise()};
  bool is_check_due_ = false;
  Saves::Clock::time_point cancelled_at_;
  Saves::Clock::time_point drawn_at_;
  std::optional<Job> job_;
  JobStatus status_;

  Size size_;  // Of the last screen.
  Scroll body_;
  std::size_t hints_shown_ = 0;
  std::string notice_;  // The reply to the last key.
  std::optional<Question> question_;
  std::optional<Page> page_;
  std::optional<std::size_t> chosen_;  // The row in the list, if that is open.
  bool is_over_ = false;
};

}  // namespace warpbook
