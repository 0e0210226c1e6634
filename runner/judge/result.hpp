// What the judge finds out about an answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "course/exercise.hpp"
#include "judge/diagnoses.hpp"
#include "platform/picture.hpp"

namespace warpbook {

// From best to worst. The verdict on several stages or cases is the worst of theirs.
enum class Verdict : std::uint8_t {
  passed,   // Every expected stage and case reported a pass.
  not_run,  // Nothing failed, but something could not run here.
  error,    // The tool's own fault.
  failed,   // The answer's fault.
};

inline std::string name_of(Verdict verdict) {
  constexpr std::array names{"passed", "not_run", "error", "failed"};
  return names.at(static_cast<std::size_t>(verdict));
}

struct SourceLine {
  std::string file{};  // A name in Answer::sources, or empty if the place is not known.
  int number = 0;
};

struct Diagnosis {
  std::string id;       // Names a page in docs/diagnoses.
  std::string message;  // The cause, in a sentence.
  Strings evidence{};
  SourceLine where{};
  std::string case_name{};
  std::string input{};
  std::string source_text{};  // The line at `where`.
  std::string picture{};      // SVG, if the trace has one that explains the fault.

  [[nodiscard]] Meaning meaning() const { return meaning_of(id); }
};

struct CaseResult {
  std::string name;
  Verdict verdict = Verdict::not_run;
  bool skipped = false;  // Its tag allows it not to run on this GPU, so the stage can still pass.
  std::string reason{};
  std::string diagnosis{};    // Its id, if the case failed.
  std::size_t gpu_bytes = 0;  // The most that the check and the answer held at once.

  // Whether the run ended before it came to this case.
  [[nodiscard]] bool was_not_reached() const {
    return verdict == Verdict::not_run && !skipped && reason.empty();
  }
};

struct Timing {
  std::string case_name;
  double milliseconds;
  double rate;
  std::string unit;       // Of the rate.
  std::string yardstick;  // The kernel or the hardware limit that it was compared with.
  double ratio;           // The yardstick's time over the answer's: above 1 is faster.
  double pass_mark;
};

struct StageResult {
  Stage stage;
  Verdict verdict = Verdict::passed;
  std::string reason{};  // For not_run and error.
  std::optional<Diagnosis> diagnosis{};
  std::vector<Diagnosis> warnings{};
  std::vector<CaseResult> cases{};
  std::vector<Timing> timings{};
  std::string output{};  // What the compiler or the answer printed, cut short and made printable.
  // The failure before its input was shrunk. Shrinking stops at a deadline, so only this can be
  // compared between two runs.
  std::string first_failure{};
  // The last picture that a case made of the answer's result, as read_picture() takes it. A hidden
  // case's is never kept.
  std::string picture{};
  std::string picture_case{};

  void fail(Diagnosis cause) {
    verdict = Verdict::failed;
    diagnosis = std::move(cause);
  }
};

struct SavedPicture {
  Picture picture;
  std::string case_name;
  Path file;
};

struct Result {
  std::string exercise;
  std::uint32_t seed = 0;
  Verdict verdict = Verdict::error;
  std::string reason{};                  // For not_run and error.
  std::optional<Diagnosis> diagnosis{};  // For failed: the one that the learner is shown first.
  Stage diagnosed_in = Stage::compile;
  std::vector<StageResult> stages{};
  Path origin{};         // The folder of the answer's files.
  std::string lesson{};  // The section to reread, as a path in the course and an anchor.
  std::optional<SavedPicture> picture{};  // Only `check` and watch mode save one.
};

}  // namespace warpbook
