#include "classroom/marks/lateness.hpp"

#include <algorithm>

#include "platform/pattern.hpp"

namespace warpbook {
namespace {

int days_begun(std::chrono::seconds over) {
  return std::max(0, static_cast<int>(std::chrono::ceil<std::chrono::days>(over).count()));
}

// "Monday, 1 March 2027, 11:58 PM" or "Monday, March 1, 2027, 23:58", as if it were in UTC.
std::optional<Moment> read_moodle_time(const std::string& cell) {
  static const Pattern form{
      R"((?:(\d\d?) ([a-z]+)|([a-z]+) (\d\d?),) (\d{4}), +(\d\d?):(\d\d) ?([ap]m)?$)"};
  static const Strings months = words_of(
      "january february march april may june july august september october november december");
  const std::optional<Strings> found = form.search(lower_case(cell));
  if (!found) {
    return std::nullopt;
  }
  const Strings& parts = *found;
  const auto number = [](const std::string& digits) { return to_int(digits).value_or(0); };
  const auto month = std::ranges::find(months, parts[2] + parts[3]) - months.begin();
  const auto date = std::chrono::year{number(parts[5])} / static_cast<int>(month + 1) /
                    number(parts[1] + parts[4]);
  const int hour =
      parts[8].empty() ? number(parts[6]) : (number(parts[6]) % 12) + (parts[8] == "pm" ? 12 : 0);
  const Moment moment = std::chrono::sys_days{date} + std::chrono::hours{hour} +
                        std::chrono::minutes{number(parts[7])};
  return date.ok() ? std::optional{moment} : std::nullopt;
}

// Moodle adds " - 2 days 3 hours late" to the status. It gives the largest unit and the next, which
// it leaves out if that is 0, and drops the rest.
Lateness by_moodle_status(const Student& student, std::chrono::seconds allowed) {
  const std::string& status = student.moodle_status;
  static const Pattern form{R"( - (\d{1,3}) (day|hour|min|sec)s?(?: (\d\d?) [a-z]+)? late)"};
  static const std::map<std::string, std::pair<int, int>> units{
      {"day", {86400, 3600}}, {"hour", {3600, 60}}, {"min", {60, 1}}, {"sec", {1, 1}}};
  const std::string doubt = "Moodle's status does not say exactly how late it is.";
  if (const std::optional<Strings> parts = form.search(status)) {
    const auto [unit, next_unit] = units.at((*parts)[2]);
    const std::chrono::seconds over{(to_int((*parts)[1]).value_or(0) * unit) +
                                    (to_int((*parts)[3]).value_or(0) * next_unit)};
    return {days_begun(over - allowed),
            days_begun(over - allowed + std::chrono::seconds{next_unit - 1}), doubt};
  }
  // In each language that we know, a status with no number in it tells of no delay.
  const std::string before_extension = status.substr(0, status.find("Extension granted"));
  const bool is_on_time = (!may_be_draft(student) || status.starts_with("Draft")) &&
                          before_extension.find_first_of("0123456789") == std::string::npos;
  return {0, is_on_time ? 0 : Lateness::no_limit, doubt};
}

// The status is measured from Moodle's due date, which need not be the course file's deadline. The
// time is in the zone of whoever downloaded it, which need not be the deadline's. So each checks
// the other.
Lateness on_moodle(const Student& student, const LateRule& rule, std::chrono::seconds allowed) {
  if (student.moodle_status.empty()) {
    return {0, Lateness::no_limit,
            "Moodle's download has no times. Give its grading worksheet as --gradebook."};
  }
  Lateness told = by_moodle_status(student, allowed);
  const std::optional<Moment> time = read_moodle_time(student.moodle_time);
  if (!time || !rule.deadline || contains(student.moodle_status, "Extension granted")) {
    return told;
  }
  const int days = days_begun(*time - rule.utc_offset - *rule.deadline - allowed);
  if (told.least <= days && days <= told.most) {
    return {days, days};
  }
  return {std::min(told.least, days), std::max(told.most, days),
          "Moodle's status and its time of last modification, held against the course file's "
          "deadline, disagree on how late it is."};
}

// The time has no zone, so it is read in that of the class's deadline. Summer time may begin or end
// before a student's own deadline, and with none for the class the zone could be any.
Lateness by_clock(ClockTime time, Moment due, const LateRule& rule, bool has_own_deadline) {
  using namespace std::chrono_literals;
  const auto over = Moment{time.time_since_epoch()} - rule.utc_offset - due;
  const auto doubt = has_own_deadline ? 1h : 0h;
  const auto margin = rule.deadline ? doubt : 14h;
  return {days_begun(over - margin), days_begun(over + margin),
          "Its time has no zone, and that matters for this student's own deadline."};
}

Lateness from_download(const Student& student, const LateRule& rule, std::chrono::seconds allowed) {
  if (student.is_flagged_late) {
    return {allowed.count() > 0 ? 0 : 1, Lateness::no_limit,
            "Canvas flags it as late, and does not say by how much."};
  }
  if (student.platform == Platform::moodle) {
    return on_moodle(student, rule, allowed);
  }
  if (student.platform == Platform::canvas || !rule.deadline) {
    return {};
  }
  return {0, Lateness::no_limit, "The download does not say when it was handed in."};
}

}  // namespace

Lateness lateness_of(const Student& student, const LateRule& rule, const Allowance& allowance) {
  if (allowance.days_late) {
    return {*allowance.days_late, *allowance.days_late};
  }
  const std::optional<Moment> deadline = allowance.deadline ? allowance.deadline : rule.deadline;
  if (deadline && student.submitted_at) {
    const int days =
        days_begun(*student.submitted_at - *deadline - allowance.extension - rule.grace);
    return {days, days};
  }
  const std::chrono::seconds extension = allowance.deadline && rule.deadline
                                             ? *allowance.deadline - *rule.deadline
                                             : allowance.extension;
  Lateness lateness =
      deadline && student.clock_time
          ? by_clock(*student.clock_time, *deadline + allowance.extension + rule.grace, rule,
                     allowance.deadline.has_value())
          : from_download(student, rule, extension + rule.grace);
  // With no deadline for the class, we cannot know how much later the student's own is.
  if (allowance.deadline && !rule.deadline) {
    lateness.least = 0;
  } else if (rule.assumed_days) {
    const int days = days_begun(std::chrono::days{*rule.assumed_days} - extension);
    lateness.least = lateness.most = std::clamp(days, lateness.least, lateness.most);
  }
  return lateness;
}

double penalty_percent(const LateRule& rule, int days_late) {
  return days_late == 0
             ? 0
             : std::min(rule.percent + (rule.percent_per_day * days_late), rule.most_percent);
}

bool says_submitted(const std::string& status) {
  constexpr std::array submitted{"Submitted",
                                 "Zur Bewertung abgegeben",
                                 "Remis pour évaluation",
                                 "Enviado para calificar",
                                 "Consegnato per la valutazione",
                                 "Opdracht ingestuurd"};
  return std::ranges::any_of(submitted, [&](const char* words) {
    return lower_case(status).starts_with(lower_case(words));
  });
}

bool may_be_draft(const Student& student) {
  return !student.moodle_status.empty() && !says_submitted(student.moodle_status);
}

}  // namespace warpbook
