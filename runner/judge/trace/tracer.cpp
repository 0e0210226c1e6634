#include "judge/trace/tracer.hpp"

#include "judge/trace/analysis/technique.hpp"
#include "judge/trace/examine.hpp"
#include "platform/parallel.hpp"

namespace warpbook::trace {
namespace {

bool counts_technique(const Exercise& exercise) {
  return !exercise.limits.empty() || !instructions_to_run(exercise).empty();
}

void make_builds(const Build& build) {
  constexpr std::array flavours{Flavour::faults, Flavour::counts};
  for_each_index(counts_technique(build.exercise()) ? 2 : 1, 2,
                 [&](std::size_t i) { const Recording of_no_case{build, flavours.at(i), 0, {}}; });
}

StageResult look_for_faults(const Build& build, std::uint32_t seed,
                            const std::vector<Case>& cases) {
  StageResult result = examine_faults(build, seed, cases).result;
  // A race in shared memory has one id, whether or not racecheck saw it first.
  if (result.diagnosis && result.diagnosis->id == "shared-race") {
    result.diagnosis->id = "missing-barrier";
  }
  return result;
}

StageResult count_technique(const Build& build, std::uint32_t seed,
                            const std::vector<Case>& cases) {
  return counts_technique(build.exercise())
             ? examine_technique({build, Flavour::counts, seed, cases}, build.exercise())
             : StageResult{Stage::trace};
}

}  // namespace

const Tracer warpbook_tracer{make_builds, look_for_faults, count_technique};

bool is_tracer_built(const Setup& /*setup*/) { return true; }
const Tracer& tracer(const Setup& /*setup*/) { return warpbook_tracer; }

}  // namespace warpbook::trace
