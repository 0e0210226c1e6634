#include "judge/trace/analysis/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "platform/encoding.hpp"
#include "platform/limits.hpp"

#include "judge/trace/drawing/pictures.hpp"

namespace warpbook::trace {
namespace {

using harness::access_log::in_shared_memory;

std::string coordinates(std::uint64_t index, const Extent& extent) {
  const std::uint64_t x = index % extent.x;
  const std::uint64_t y = index / extent.x % extent.y;
  if (extent.z > 1) {
    return fmt::format("({}, {}, {})", x, y, index / extent.x / extent.y);
  }
  return extent.y > 1 ? fmt::format("({}, {})", x, y) : std::to_string(x);
}

std::vector<std::uint64_t> call_site_of(const Entry& entry) {
  return {entry.call_site.begin(), std::ranges::find(entry.call_site, 0U)};
}

}  // namespace

void Names::add(const Event& event) {
  if (event.entry->op == Op::buffer || event.entry->op == Op::allocation) {
    regions_.insert_or_assign(event.entry->written.address, event);
  }
}

const Event* Names::find(std::uint64_t address) const {
  const auto after = regions_.upper_bound(address);
  const Event* event = after == regions_.begin() ? nullptr : &std::prev(after)->second;
  return event != nullptr && address - event->entry->written.address < event->entry->written.bytes
             ? event
             : nullptr;
}

std::uint64_t Names::element_bytes_at(std::uint64_t address) const {
  const Event* event = find(address);
  return event == nullptr || event->entry->handle == 0 ? 4 : event->entry->handle;
}

std::optional<std::uint64_t> Names::room_at(std::uint64_t address) const {
  const Event* event = find(address);
  if (event == nullptr) {
    return std::nullopt;
  }
  return event->entry->written.address + event->entry->written.bytes - address;
}

std::string Names::of(std::uint64_t address, const std::string& array, const Locate& locate) const {
  if ((address & in_shared_memory) != 0) {
    return array.empty() ? "a place in shared memory" : "a place in the shared `" + array + '`';
  }
  const Event* event = find(address);
  if (event == nullptr) {
    return array.empty() ? "a place in global memory" : "a place in `" + array + '`';
  }
  const std::uint64_t offset = address - event->entry->written.address;
  if (event->entry->op == Op::buffer) {
    return fmt::format("{}[{}]", printable(event->payload.substr(0, 100)),
                       offset / element_bytes_at(address));
  }
  const SourceLine line = locate(call_site_of(*event->entry));
  return fmt::format("byte {} of {}", offset,
                     line.file.empty() ? "an allocation" : "the allocation at " + describe(line));
}

Findings::Findings(const Answer& answer, Locate locate, std::chrono::nanoseconds time_limit)
    : answer_{&answer}, locate_{std::move(locate)}, deadline_{thread_cpu_time() + time_limit} {}

void Findings::begin(const Call& call) {
  call_ = &call;
  names_ = {};
}

SourceLine Findings::line_of(const Entry& entry) const { return locate_(call_site_of(entry)); }

bool Findings::is_new(const std::string& id, const SourceLine& one, const SourceLine& other) {
  constexpr std::size_t most_findings = 20;
  const std::array lines{describe(one), describe(other)};
  const std::string key = id + ' ' + std::ranges::min(lines) + ' ' + std::ranges::max(lines);
  if (seen_.size() == most_findings || is_one_of(key, seen_)) {
    return false;
  }
  seen_.push_back(key);
  return true;
}

void Findings::add(Diagnosis diagnosis) {
  diagnosis.case_name = call_->case_name;
  diagnosis.input = call_->input;
  diagnosis.source_text = trim(answer_->line(diagnosis.where.file, diagnosis.where.number));
  all_.push_back({std::move(diagnosis)});
}

std::size_t Findings::add(Diagnosis diagnosis, const Race& race) {
  diagnosis.evidence.push_back("Nothing orders these two accesses to " + race.target + ":");
  for (const auto& [who, action, where] : race.parties) {
    diagnosis.evidence.push_back(fmt::format("  {} {} it, at {}", who, action, describe(where)));
    if (!where.file.empty()) {
      diagnosis.evidence.push_back("      " + trim(answer_->line(where.file, where.number)));
    }
  }
  diagnosis.evidence.push_back(race.cure);
  diagnosis.picture = drawing::draw_race(race, *answer_);
  add(std::move(diagnosis));
  all_.back().race = race;
  return all_.size() - 1;
}

void Findings::mind_the_time() const {
  if (thread_cpu_time() > deadline_) {
    throw Incomplete{"The analysis of the trace was stopped after a minute of CPU time."};
  }
}

std::string describe(const SourceLine& line) {
  return line.file.empty() ? "a line of a library" : fmt::format("{}:{}", line.file, line.number);
}

std::string describe_thread(const Kernel& kernel, std::uint32_t block, unsigned thread) {
  return fmt::format("thread {} of block {}", coordinates(thread, kernel.block()),
                     coordinates(block, kernel.grid()));
}

std::string action_of(const Site& site) {
  if (site.kind == Kind::atomic) {
    return "atomically updates";
  }
  if (site.kind == Kind::init_barrier) {
    return "initializes";
  }
  if (site.kind == Kind::signal || site.kind == Kind::await) {
    return site.kind == Kind::signal ? "arrives at" : "waits at";
  }
  return site.writes() ? "writes" : "reads";
}

}  // namespace warpbook::trace
