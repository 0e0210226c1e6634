// Dates and times as the course platforms write them.
#pragma once

#include <optional>
#include <string>

#include "classroom/classroom.hpp"

namespace warpbook::intake {

// From the year, month, day, hour, minute and second, each as digits.
std::optional<ClockTime> clock_time_from(const Strings& parts);

// Such as "Monday, 1 March 2027, 23:59" or "Mar 1, 2027 1159 PM". A date such as 01-03-2027 could
// be either of two, and gives nothing.
std::optional<ClockTime> read_english_time(const std::string& text);

}  // namespace warpbook::intake
