// Builds an answer with the recorder in it, and runs the check's cases on that build.
#pragma once

#include <deque>

#include "judge/run/run.hpp"
#include "judge/trace/analysis/findings.hpp"
#include "platform/mapped_file.hpp"

namespace warpbook::trace {

enum class Flavour : std::uint8_t {
  // Built with -G, since the optimizer can remove a racy access, and add a load or a shift that the
  // source makes only under a condition.
  faults,
  faults_with_whole_warps,    // The same, but __activemask() is left as it is.
  faults_with_plain_atomics,  // And so is the order in which lanes make an atomic addition.
  counts,                     // Optimized, so that its accesses are those of the real build.
};

class Recording {
 public:
  // A case that fails does not keep the later ones from running.
  Recording(const Build& build, Flavour flavour, std::uint32_t seed, std::vector<Case> cases);

  [[nodiscard]] const Sites& sites() const { return sites_; }
  [[nodiscard]] const std::vector<Call>& calls() const { return calls_; }
  [[nodiscard]] Locate locate() const;

  // What the check said in the cases that failed.
  [[nodiscard]] const std::vector<Diagnosis>& failures() const { return failures_; }
  // Why the build or a run did not get through, or "".
  [[nodiscard]] const std::string& problem() const { return problem_; }
  // What the answer or the compiler printed last.
  [[nodiscard]] const std::string& output() const { return output_; }

 private:
  StageResult run_once(Run run);
  [[nodiscard]] bool is_full() const;

  const Build* build_;
  std::string flavour_;
  Sites sites_{1};
  std::deque<MappedFile> logs_;
  std::vector<Call> calls_;
  std::vector<Diagnosis> failures_;
  std::string problem_;
  std::string output_;
};

}  // namespace warpbook::trace
