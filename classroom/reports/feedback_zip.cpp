#include "classroom/reports/feedback_zip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "classroom/reports/draft.hpp"
#include "platform/archive.hpp"

namespace warpbook {
namespace {

// Those whom the gradebook shows to be one person each, and no group.
std::set<const Student*> known_individuals(const Gradebook* gradebook, const Roster& people) {
  std::set<const Student*> known;
  if (gradebook != nullptr) {
    const Matching matching = match_gradebook(*gradebook, people);
    for (const auto& [row, index] : matching.student_of_row) {
      if (!is_one_of(people.students[index].key, matching.possible_groups)) {
        known.insert(&people.students[index]);
      }
    }
  }
  return known;
}

// Whether the instructor has put something on the page that is meant for this person.
bool is_personal(const Student& student, const Scheme& scheme) {
  return scheme.allowance_for(student) != nullptr ||
         std::ranges::any_of(scheme.hand_marks, [&](const auto& entry) {
           const HandMark& row = entry.second;
           return entry.first.first == student.key &&
                  (row.points || row.is_excused || !row.comment.empty());
         });
}

// Why the page must stay out of the zip, or "". `pages` counts those of the student's submission.
std::string reason_to_hold_back(const ReportRequest& request, const Student& student, int pages,
                                bool is_individual) {
  const bool is_canvas = student.platform == Platform::canvas;
  const bool is_under_other_id = student.people.front().id != student.submission;
  if (pages > 1 || (is_under_other_id && student.platform != Platform::brightspace)) {
    return "a group's members would see each other's";
  }
  if (student.feedback_name.empty()) {
    return is_canvas ? "Canvas needs an uploaded file that no partner shares"
                     : "the download gives no number";
  }
  // A Canvas group goes by one member's id, so that member's exception is on the group's page.
  // Canvas marks no group anonymously.
  if (is_canvas && !is_individual && student.group.empty() && !student.key.starts_with("anon_") &&
      is_personal(student, *request.scheme)) {
    return "they tell of an exception or a comment, and no --gradebook row shows that they are not "
           "a group's";
  }
  // Some versions of Moodle read a group's number as that of an unrelated participant.
  if (student.platform == Platform::moodle && request.gradebook != nullptr && !is_individual) {
    return "they match no row of the worksheet, and may be a group's";
  }
  return "";
}

}  // namespace

std::string feedback_zip_name(Platform platform) { return name_of(platform) + "-feedback.zip"; }

Strings feedback_zip_names() {
  return {feedback_zip_name(Platform::canvas), feedback_zip_name(Platform::moodle),
          feedback_zip_name(Platform::brightspace)};
}

std::vector<const Student*> feedback_recipients(const ReportRequest& request, const Roster& people,
                                                Strings& notes) {
  const std::string zip = feedback_zip_name(people.platform);
  if (!is_one_of(zip, feedback_zip_names())) {
    return {};
  }
  std::map<std::string, int> pages;  // By submission.
  for (const Student& student : people.students) {
    ++pages[student.submission];
  }
  const std::set<const Student*> individuals = known_individuals(request.gradebook, people);
  std::vector<const Student*> recipients;
  std::map<std::string, Strings> held_back;  // Keys, by reason.
  for (const Student& student : people.students) {
    const std::string reason = reason_to_hold_back(request, student, pages.at(student.submission),
                                                   individuals.contains(&student));
    if (reason.empty()) {
      recipients.push_back(&student);
    } else {
      held_back[reason].push_back(student.key);
    }
  }
  for (const auto& [reason, keys] : held_back) {
    notes.push_back(fmt::format(
        "Hand out these pages from feedback/ yourself: {}. They are not in {}, since {}.",
        join(keys, ", "), zip, reason));
  }
  if (people.platform == Platform::moodle && request.gradebook == nullptr && !recipients.empty()) {
    notes.push_back(fmt::format(
        "If students handed in as groups, do not upload {}: without the worksheet, a group's "
        "number cannot be told from a participant's.",
        zip));
  }
  return recipients;
}

void write_feedback_zip(const Path& file, const Path& pages,
                        const std::vector<const Student*>& recipients) {
  const auto entry_at = [&](std::size_t index) -> ZipEntry {
    const Student& student = *recipients[index];
    const std::string page = read_output(pages / (student.slug + ".html"));
    const bool is_zipped = student.feedback_name.ends_with(".zip");
    return {student.feedback_name, is_zipped ? zip_bytes({{"feedback.html", page}}) : page};
  };
  Draft draft{file};
  stream_zip(recipients.size(), entry_at, [&](std::string_view piece) { draft.add(piece); });
  draft.publish();
}

}  // namespace warpbook
