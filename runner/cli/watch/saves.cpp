#include "cli/watch/saves.hpp"

#include <algorithm>
#include <functional>

#include "course/answer.hpp"

namespace warpbook {
namespace {

// The stamp is there so that saving the same text checks again.
std::string digest_of(const Path& file) {
  try {
    const std::string bytes = fs::file_size(file) <= most_text_bytes ? read_output(file) : "";
    return file_stamp(file) + ' ' + std::to_string(std::hash<std::string>{}(bytes)) + '\n';
  } catch (const std::exception&) {
    return "";  // It has just gone, or cannot be read.
  }
}

}  // namespace

Saves::Saves(Exercise exercise) : exercise_{std::move(exercise)}, last_{take_snapshot()} {}

Saves::Snapshot Saves::take_snapshot() const {
  Strings needed = exercise_.files;
  append(needed, exercise_.given);
  needed.push_back(exercise_.manifest().filename());
  std::ranges::transform(needed, needed.begin(), lower_case);

  Snapshot snapshot;
  std::size_t found = 0;
  for (const Path& folder : {exercise_.folder(), exercise_.helpers()}) {
    for (const Path& file : files_in(folder)) {
      const bool is_needed = is_one_of(lower_case(file.filename().string()), needed);
      if (is_needed || is_includable(file.filename())) {
        snapshot.digest += digest_of(file);
      }
      std::error_code gone;
      found += is_needed && fs::file_size(file, gone) > 0 && !gone ? 1 : 0;
    }
  }
  snapshot.is_whole = found >= needed.size();
  return snapshot;
}

bool Saves::look(Clock::time_point now) {
  Snapshot snapshot = take_snapshot();
  const bool has_changed = snapshot.digest != last_.digest;
  changed_at_ = has_changed ? now : changed_at_;
  last_ = std::move(snapshot);
  return has_changed;
}

bool Saves::have_settled(Clock::time_point now) const {
  using std::chrono::milliseconds;
  return now - changed_at_ >= (last_.is_whole ? milliseconds{25} : milliseconds{3000});
}

}  // namespace warpbook
