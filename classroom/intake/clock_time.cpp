#include "classroom/intake/clock_time.hpp"

#include <algorithm>

#include "platform/pattern.hpp"

namespace warpbook::intake {

std::optional<ClockTime> clock_time_from(const Strings& parts) {
  using namespace std::chrono;
  const auto part = [&](std::size_t index) { return to_int(parts.at(index)).value_or(0); };
  const year_month_day date = year{part(0)} / part(1) / part(2);
  if (!date.ok() || part(3) > 23 || part(4) > 59) {
    return std::nullopt;
  }
  return local_days{date} + hours{part(3)} + minutes{part(4)} + seconds{part(5)};
}

std::optional<ClockTime> read_english_time(const std::string& text) {
  static const Pattern form{
      R"((?:^|, )(?:(\d\d?) ([a-z]{3,})\.?|([a-z]{3,})\.? (\d\d?)),? (\d{4}),? +(\d\d?)[:_.]?(\d\d) ?(?:([ap])\.?m\.?)?$)"};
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

}  // namespace warpbook::intake
