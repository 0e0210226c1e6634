#include "harness/referee/report.hpp"

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <nlohmann/json.hpp>

#include "harness/referee/gpu_memory.hpp"

namespace harness::report {
namespace {

using Json = nlohmann::json;

bool is_on = true;

void send(const Json& event) {
  if (is_on) {
    std::cout << event.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
  }
}

// Numbers, since the bytes need not be UTF-8.
void send_bytes(const char* event, std::string_view bytes) {
  if (!bytes.empty()) {
    send({{"event", event}, {"bytes", std::vector<std::uint8_t>(bytes.begin(), bytes.end())}});
  }
}

// A finding may quote the subject, which chooses how much it says.
template <typename Sequence>
Sequence at_most(std::size_t count, Sequence elements) {
  elements.resize(std::min(count, elements.size()));
  return elements;
}

void send(const char* event, const Finding& finding) {
  constexpr std::size_t most_lines = 100;
  constexpr std::size_t longest_line = 2000;
  std::vector<std::string> evidence = at_most(most_lines, finding.evidence);
  for (std::string& line : evidence) {
    line = at_most(longest_line, line);
  }
  send({{"event", event},
        {"id", finding.id},
        {"message", at_most(longest_line, finding.message)},
        {"evidence", evidence},
        {"site", at_most(most_frames, finding.site)},
        {"input", finding.input}});
}

}  // namespace

void switch_off() { is_on = false; }

void registered(std::span<const std::string> cases) {
  send({{"event", "registered"}, {"cases", std::vector(cases.begin(), cases.end())}});
}

void case_began(std::string_view name) { send({{"event", "case"}, {"name", name}}); }

void case_ended(std::string_view verdict, std::string_view reason) {
  send({{"event", "case_end"},
        {"verdict", verdict},
        {"reason", reason},
        {"gpu_bytes", take_peak_gpu_memory()}});
}

void finished() { send({{"event", "finished"}}); }
void calling(std::string_view input) { send({{"event", "call"}, {"input", input}}); }

void finding(const Finding& finding) { send("finding", finding); }
void early_end(const Finding& finding) { send("early_end", finding); }
void warning(const Finding& finding) { send("warning", finding); }
void printed(std::string_view bytes) { send_bytes("printed", bytes); }
void sanitizer_printed(std::string_view bytes) { send_bytes("sanitizer", bytes); }

void picture(const Picture& picture) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string pixels;
  for (const auto& [red, green, blue] : picture.pixels) {
    for (const std::uint8_t level : {red, green, blue}) {
      pixels += digits[level / digits.size()];
      pixels += digits[level % digits.size()];
    }
  }
  send({{"event", "picture"},
        {"title", picture.title},
        {"width", picture.width},
        {"height", picture.height},
        {"pixels", pixels}});
}

void timing(const Timing& timing) {
  send({{"event", "timing"},
        {"milliseconds", timing.milliseconds},
        {"rate", timing.rate},
        {"unit", timing.unit},
        {"yardstick", timing.yardstick},
        {"ratio", timing.ratio},
        {"pass_mark", timing.pass_mark}});
}

}  // namespace harness::report
