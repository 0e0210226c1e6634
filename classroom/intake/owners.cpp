#include "classroom/intake/owners.hpp"

#include <algorithm>
#include <cstdlib>

#include "classroom/intake/names.hpp"
#include "platform/pattern.hpp"

namespace warpbook::intake {
namespace {

// From the year, month, day, hour, minute and second, each as digits.
std::optional<ClockTime> clock_time_from(const Strings& parts) {
  using namespace std::chrono;
  const auto part = [&](std::size_t index) { return to_int(parts.at(index)).value_or(0); };
  const year_month_day date = year{part(0)} / part(1) / part(2);
  if (!date.ok() || part(3) > 23 || part(4) > 59) {
    return std::nullopt;
  }
  return local_days{date} + hours{part(3)} + minutes{part(4)} + seconds{part(5)};
}

// "Mar 1, 2027 1159 PM" or "1 March 2027 2359". A date such as 01-03-2027 could be either of two.
std::optional<ClockTime> brightspace_time(const std::string& text) {
  static const Pattern form{
      R"(^(?:(\d\d?) ([a-z]{3,})\.?|([a-z]{3,})\.? (\d\d?)),? (\d{4}),? (\d\d?)[:_.]?(\d\d) ?(?:([ap])\.?m\.?)?$)"};
  static const Strings months = words_of(
      "january february march april may june july august september october november december");
  const std::optional<Strings> found = form.search(lower_case(text));
  if (!found) {
    return std::nullopt;
  }
  const Strings& parts = *found;
  const auto month = std::ranges::find_if(
      months, [&](const std::string& name) { return name.starts_with(parts[2] + parts[3]); });
  const int hour = to_int(parts[6]).value_or(0);
  return clock_time_from(
      {parts[5], std::to_string(month - months.begin() + 1), parts[1] + parts[4],
       std::to_string(parts[8].empty() ? hour : (hour % 12) + (parts[8] == "p" ? 12 : 0)), parts[7],
       "0"});
}

// Canvas reads only the ids, and needs an attachment of that user's submission. It shows the
// feedback under that attachment's name, so what it will call a zip must be one.
std::string canvas_feedback_name(const std::string& user, const std::string& attachment,
                                 const std::string& file) {
  return user + '_' + attachment +
         (lower_case(file).ends_with(".zip") ? "_feedback.zip" : "_feedback.html");
}

Owner attempt_at(std::optional<ClockTime> time, const Person& person, const std::string& file) {
  const auto seconds = time.value_or(ClockTime{}).time_since_epoch().count();
  return {person, file, false, static_cast<std::uint64_t>(seconds), time};
}

}  // namespace

// NAME[_LATE]_USER_ATTACHMENT_FILE or [LATE_]anon_ID_ATTACHMENT_FILE. What was typed into the page
// has "text.html" or "link.html" in place of the last two.
std::optional<Owner> canvas_owner(const std::string& name) {
  const Strings parts = split(name, '_');
  const std::span all{parts};
  for (std::size_t id = 1; id + 1 < parts.size(); ++id) {
    const bool is_anonymous = parts[id - 1] == "anon" && (id == 1 || parts[0] == "LATE") && id <= 2;
    const bool is_upload = is_number(parts[id + 1]) && id + 2 < parts.size();
    const bool is_typed = is_one_of(parts[id + 1], {"text.html", "link.html"});
    if ((!is_anonymous && !is_number(parts[id])) || (!is_upload && !is_typed)) {
      continue;
    }
    const std::string file = join(all.subspan(id + (is_upload ? 2 : 1)), "_");
    const std::uint64_t upload = std::strtoull(parts[id + 1].c_str(), nullptr, 10);
    const bool is_late = is_anonymous ? id == 2 : parts[id - 1] == "LATE";
    const std::string key = (is_anonymous ? "anon_" : "") + parts[id];
    const std::string who = is_anonymous ? key : join(all.first(is_late ? id - 1 : id), "_");
    Owner owner{{key, who}, file, is_late, upload};
    if (is_upload) {
      owner.feedback_name =
          canvas_feedback_name(is_anonymous ? key : "student_" + key, parts[id + 1], file);
    }
    return owner;
  }
  return std::nullopt;
}

// NAME_PARTICIPANT_assignsubmission_PLUGIN[_[FILE]]. The default group has no number.
std::optional<Owner> moodle_owner(const std::string& name) {
  const std::size_t at = name.find(moodle_mark);
  if (at == std::string::npos || at == 0) {
    return std::nullopt;
  }
  const std::size_t plugin_end = name.find('_', at + moodle_mark.size());
  const std::string file = plugin_end == std::string::npos ? "" : name.substr(plugin_end + 1);
  const std::string who = name.substr(0, at);
  const std::size_t name_end = who.rfind('_');
  if (name_end == std::string::npos || !is_number(who.substr(name_end + 1))) {
    return Owner{{who, who}, file};
  }
  const std::string id = who.substr(name_end + 1);
  // Every version of Moodle takes this flat form, and reads no name in it.
  return Owner{.person = {id, who.substr(0, name_end)},
               .own_name = file,
               .feedback_name = "Participant_" + id + "_assignsubmission_file_feedback.html"};
}

// USER-ASSIGNMENT - NAME - DATE TIME[ - FILE]. The date is in the downloader's own format.
std::optional<Owner> brightspace_owner(const std::string& name) {
  static const Pattern form{R"(^((\d+)-\d+ - (.+?) ?- )"
                            R"(((?:[^-]*\d{4}|\d+-\d+-\d+)[^-]*? \d\d?[:_.h]?\d\d)"
                            R"((?: ?[AaPp]\.?[Mm]\.?)?))(?: ?\(\d+\))?(?:\.\w+| - (.+))?$)"};
  // Newer systems put a narrow space before AM and PM.
  const std::optional<Strings> parts = form.search(replace_all(name, "\u202F", " "));
  if (!parts) {
    return std::nullopt;
  }
  const std::string& file = (*parts)[5];
  Owner owner = attempt_at(brightspace_time((*parts)[4]), {(*parts)[2], (*parts)[3]}, file);
  // Brightspace wants feedback in the download's own form, with folders or without.
  owner.feedback_name = (*parts)[1] + (file.empty() ? "/feedback.html" : " - feedback.html");
  return owner;
}

// TITLE_USER_attempt_TIME_FILE, and TITLE_USER_attempt_TIME.txt for the attempt's receipt. The word
// "attempt" is in the downloader's language.
std::optional<Owner> blackboard_owner(const std::string& name) {
  static const Pattern form{R"(^(.+?)_[^_\d]+_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$)"};
  const std::optional<Strings> parts = form.search(name);
  if (!parts || !contains((*parts)[1], "_")) {
    return std::nullopt;
  }
  Owner owner =
      attempt_at(clock_time_from(split((*parts)[2], '-')), {(*parts)[1], ""}, (*parts)[3]);
  owner.is_receipt = owner.own_name.empty();
  return owner;
}

}  // namespace warpbook::intake
