// The inspect stage: finds faults in the compiled code without running it, and so without a GPU.
#include "judge/stage.hpp"

#include <algorithm>
#include <set>

#include "judge/inspect/data_flow.hpp"
#include "judge/inspect/rules.hpp"
#include "judge/ptx/unused.hpp"

namespace warpbook {
namespace {

std::vector<ptx::Module> parse_all(const Strings& texts) {
  std::vector<ptx::Module> modules;
  std::ranges::transform(texts, std::back_inserter(modules), ptx::parse);
  return modules;
}

// PTX that was cut short lacks the table of source files, which comes last.
bool is_whole(const ptx::Module& module) {
  return module.target > 0 && (module.functions.empty() || !module.files.empty());
}

bool has_code(std::span<const ptx::Module> modules) {
  return std::ranges::any_of(modules,
                             [](const ptx::Module& one) { return !one.functions.empty(); });
}

// One answer's compiled code, checked against its exercise's rules.
class Inspection {
 public:
  Inspection(const Build& build, std::span<const Finished> unoptimized_ptx)
      : build_{&build},
        rules_{&build.exercise().rules},
        optimized_{parse_all(build.optimized_ptx())} {
    for (const Finished& file : unoptimized_ptx) {
      if (file.succeeded()) {
        unoptimized_.push_back(ptx::parse(file.output));
      } else {
        missing_code_ =
            "The search for unset variables needs a build without optimization (nvcc -G), which " +
            failure_of(file);
      }
    }
    if (!std::ranges::all_of(unoptimized_, is_whole) ||
        !std::ranges::all_of(optimized_, is_whole) ||
        (optimized_.empty() && has_code(unoptimized_))) {
      missing_code_ = "The PTX that nvcc made of the answer could not be read.";
    }
  }

  Inspected run(const std::string& log) {
    const std::optional<std::string> problem = drop_unused_code();
    inspected_ = inspect_data_flow(unoptimized_, build_->answer());
    if (problem) {  // Any finding could be in a kernel that never runs.
      inspected_.result = {Stage::inspect, Verdict::not_run, *problem};
      return inspected_;
    }
    if (missing_code_) {
      inspected_.mark_not_run(*missing_code_);
    }
    if (auto diagnosis = inspected_.result.diagnosis ? std::nullopt : check_rules(log)) {
      inspected_.fail(std::move(*diagnosis));
    }
    return inspected_;
  }

 private:
  [[nodiscard]] bool names_techniques() const {
    return !rules_->required.empty() || !rules_->forbidden.empty();
  }

  // Returns why it could not be done, if so.
  std::optional<std::string> drop_unused_code() {
    if (!has_code(optimized_) && !has_code(unoptimized_) && !names_techniques()) {
      return std::nullopt;
    }
    const Finished all = build_->symbols();
    const Finished used = all.succeeded() ? build_->used_symbols() : all;
    if (!used.succeeded()) {
      return "It is not known which kernels are launched, because nm or the linker " +
             failure_of(used);
    }
    host_ = {symbol_names(all.output), symbol_names(used.output)};
    ptx::drop_unused(optimized_, host_);
    ptx::drop_unused(unoptimized_, host_);
    return std::nullopt;
  }

  std::optional<Diagnosis> check_rules(const std::string& log) {
    if (!rules_->machine_code_for.empty() || rules_->ptx_for_newer) {
      if (const Finished plan = build_->plan(); !plan.succeeded()) {
        inspected_.mark_not_run("The answer's architectures are not known, because nvcc --dryrun " +
                                failure_of(plan));
      } else if (auto diagnosis = check_architectures(*rules_, plan.output)) {
        return diagnosis;
      }
    }
    if (auto diagnosis = check_warp_masks(optimized_, build_->answer())) {
      return diagnosis;
    }
    if (auto diagnosis = rules_->ordered_handover ? check_handover(optimized_, build_->answer())
                                                  : std::nullopt) {
      return diagnosis;
    }
    if (auto diagnosis = names_techniques() ? check_used_techniques() : std::nullopt) {
      return diagnosis;
    }
    return rules_->no_local_memory || rules_->no_spills ? check_used_resources(log) : std::nullopt;
  }

  [[nodiscard]] std::optional<Diagnosis> check_used_techniques() const {
    InspectRules rules = *rules_;
    // A required technique may be in PTX that could not be made, so it is not missed then.
    const bool has_instructions = !optimized_.empty() && std::ranges::all_of(optimized_, is_whole);
    std::erase_if(rules.required, [&](const Technique& technique) {
      return missing_code_ && (technique.on_device || !has_instructions);
    });
    Strings on_device = device_symbols(optimized_);
    append(on_device, device_symbols(unoptimized_));
    auto diagnosis = check_techniques(rules, optimized_, {host_.used, on_device}, build_->answer());
    if (diagnosis && diagnosis->id == "required-technique") {
      const std::vector<ptx::Module> whole = parse_all(build_->optimized_ptx());
      rules.forbidden.clear();
      append(on_device, device_symbols(whole));
      if (!check_techniques(rules, whole, {host_.all, on_device}, build_->answer())) {
        diagnosis->evidence.emplace_back("It is only in code that is never called or launched.");
      }
    }
    return diagnosis;
  }

  [[nodiscard]] std::vector<Resources> used_resources(const std::string& log) const {
    std::set<std::string> used;
    for (const ptx::Module& module : optimized_) {
      for (const ptx::Function& function : module.functions) {
        used.insert(demangle(function.name));
      }
    }
    std::vector<Resources> report = parse_resources(log);
    std::erase_if(report,
                  [&](const Resources& one) { return !used.contains(demangle(one.function)); });
    return report;
  }

  // The answer is not to blame for printf's stack frame, or for a spill that ptxas chose with
  // registers to spare. So if either may be present, a second build without them decides.
  std::optional<Diagnosis> check_used_resources(const std::string& log) {
    const std::vector<Resources> report = used_resources(log);
    auto first = check_resources(*rules_, report, optimized_, build_->answer());
    const bool needs_second_build =
        first &&
        (first->id == "register-spills" || contains(join(build_->optimized_ptx(), ""), "vprintf"));
    if (!has_code(optimized_) || (!report.empty() && !needs_second_build)) {
      return first;
    }
    const Finished again = build_->assemble_again();
    const std::vector<Resources> remaining = used_resources(again.output);
    if (!again.succeeded() || remaining.empty()) {
      inspected_.mark_not_run("ptxas gave no report on registers and local memory. It " +
                              failure_of(again));
      return std::nullopt;
    }
    auto second = check_resources(*rules_, remaining, optimized_, build_->answer());
    // The first has the numbers that the learner's own build shows.
    return first && second && first->message == second->message ? first : second;
  }

  const Build* build_;
  const InspectRules* rules_;
  std::vector<ptx::Module> optimized_;
  std::vector<ptx::Module> unoptimized_;
  std::optional<std::string> missing_code_;  // Why some of the PTX is not there.
  ptx::HostSymbols host_;
  Inspected inspected_;
};

}  // namespace

std::optional<StageResult> inspect_stage(StageContext& context) {
  if (context.result(Stage::compile).verdict != Verdict::passed) {
    return std::nullopt;
  }
  const Inspected inspected =
      Inspection{context.build, context.unoptimized_ptx.get()}.run(context.compiler_log);
  context.needs_prefilled_run = inspected.needs_prefilled_run;
  return inspected.result;
}

}  // namespace warpbook
