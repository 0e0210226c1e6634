#include "judge/ptx/source.hpp"

namespace warpbook::ptx {

SourceLine source_of(const FileLine& place, const Module& module, const Answer& answer) {
  const auto path = module.files.find(place.file);
  const std::string name = path == module.files.end() ? "" : answer.source_at(path->second);
  return name.empty() || place.line == 0 ? SourceLine{} : SourceLine{name, place.line};
}

SourceLine source_with_callers(const Instruction& instruction, const Module& module,
                               const Answer& answer) {
  SourceLine found = source_of(instruction.place, module, answer);
  for (const FileLine& caller : instruction.callers) {
    found = found.file.empty() ? source_of(caller, module, answer) : found;
  }
  return found;
}

}  // namespace warpbook::ptx
