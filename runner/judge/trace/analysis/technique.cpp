#include "judge/trace/analysis/technique.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "judge/trace/analysis/counts.hpp"
#include "judge/trace/analysis/findings.hpp"
#include "judge/trace/analysis/overlap.hpp"
#include "judge/trace/analysis/spans.hpp"
#include "judge/trace/drawing/pictures.hpp"
#include "platform/pattern.hpp"

namespace warpbook::trace {
namespace {

struct Line : LineCost {
  Request example;
};

// All kernels of one call together.
struct Totals {
  const Call* call;
  const Sites* sites;
  std::vector<Line> lines{};
  double loaded_bytes = 0;  // From global memory, each counted once.
  double loaded_elements = 0;
  double busiest_block_bytes = 0;  // The most that one block loads.
  double bytes_by_threads = 0;     // Loaded by anything but a bulk copy.
  Overlap overlap{};
  std::vector<SourceLine> waits{};  // One for each block that waits for a late one.
  double bit_tests = 0;
  const Site* last_bit_test = nullptr;
};

// A measure's value is amount / base.
struct Ratio {
  double amount = 0;
  double base = 0;
  const Line* worst = nullptr;
  SourceLine where{};
};

// A late block goes on only when the others have ended or are stuck. So a thread that reads one
// flag both before and after that moment was waiting for it.
std::vector<SourceLine> waits_for_late_block(const Kernel& kernel) {
  using Polls = std::set<std::tuple<std::uint32_t, unsigned, std::uint64_t>>;
  Polls before_start;
  Polls since_start;
  std::set<std::uint32_t> waiting;
  std::vector<SourceLine> lines;
  kernel.for_each_request([&](const Request& request) {
    if (request.site->kind == Kind::late_start) {
      before_start.merge(since_start);
    }
    for_each_lane(request.is_after && !request.is_shared() ? request.lanes : 0, [&](unsigned lane) {
      const std::tuple poll{request.block, request.thread(lane), request.operands_of(lane).address};
      since_start.insert(poll);
      if (before_start.contains(poll) && waiting.insert(request.block).second) {
        lines.push_back(request.place->where);
      }
    });
  });
  return lines;
}

void add_requests(const Kernel& kernel, Totals& totals, Spans& loaded, std::vector<bool>& has_run) {
  std::map<std::uint32_t, double> bytes_by_block;
  kernel.for_each_request([&](const Request& request) {
    has_run[static_cast<std::size_t>(request.site - totals.sites->data())] = true;
    if (request.site->kind == Kind::bit_test) {
      totals.bit_tests += std::popcount(request.lanes);
      totals.last_bit_test = request.place;
    }
    if (request.site->kind != Kind::load || request.is_shared()) {
      return;
    }
    double& of_block = bytes_by_block[request.block];
    for_each_lane(request.lanes, [&](unsigned lane) {
      loaded.add(request.operands_of(lane).address, request.bytes_of(lane));
      of_block += request.bytes_of(lane);
      totals.bytes_by_threads += request.site->is_bulk ? 0 : request.site->bytes;
    });
    totals.busiest_block_bytes = std::max(totals.busiest_block_bytes, of_block);
  });
}

Totals totals_of(const Call& call, const Sites& sites, std::vector<bool>& has_run) {
  const bool has_copies = std::ranges::count(sites, Kind::copy_in, &Site::kind) > 0;
  const bool starts_late = std::ranges::count(sites, Kind::late_start, &Site::kind) > 0;
  Totals totals{&call, &sites};
  Names names;
  Spans loaded;
  for (const Event& event : call.events) {
    names.add(event);
    for (const Kernel& kernel :
         Kernel::all_in(event.entry->op == Op::kernel ? event.payload : "", sites)) {
      for (const LineCost& line : costs_of(kernel)) {
        totals.lines.push_back({line, kernel.at(line.worst)});
      }
      if (has_copies) {
        totals.overlap.add(kernel);
      }
      if (starts_late) {
        std::ranges::move(waits_for_late_block(kernel), std::back_inserter(totals.waits));
      }
      add_requests(kernel, totals, loaded, has_run);
    }
  }
  loaded.tidy();
  for (const auto& [begin, end] : loaded.all()) {
    const auto bytes = static_cast<double>(end - begin);
    totals.loaded_bytes += bytes;
    totals.loaded_elements += bytes / static_cast<double>(names.element_bytes_at(begin));
  }
  return totals;
}

// The different bytes of input that `ld` loads. What the call itself writes is no input.
double plainly_loaded_input(const Call& call, const Sites& sites) {
  Spans written;
  Spans written_or_loaded;
  for (const Event& event : call.events) {
    for (const Kernel& kernel :
         Kernel::all_in(event.entry->op == Op::kernel ? event.payload : "", sites)) {
      kernel.for_each_request([&](const Request& request) {
        const Site& site = *request.site;
        if (!request.is_access() || request.is_shared() || site.instruction.starts_with("cp.")) {
          return;
        }
        for_each_lane(request.lanes, [&](unsigned lane) {
          written.add(request.operands_of(lane).address, site.writes() ? site.bytes : 0);
          written_or_loaded.add(request.operands_of(lane).address, site.bytes);
        });
      });
    }
  }
  written.tidy();
  written_or_loaded.tidy();
  return static_cast<double>(written_or_loaded.bytes() - written.bytes());
}

// What one line adds to the measure's amount and base.
std::pair<std::uint64_t, std::uint64_t> share_of(const Line& line, Measure measure) {
  const Cost& cost = line.cost;
  const auto in_global = [&](Kind kind, std::uint64_t amount, std::uint64_t base) {
    return !line.is_shared && line.kind == kind ? std::pair{amount, base}
                                                : std::pair<std::uint64_t, std::uint64_t>{};
  };
  switch (measure) {
    case Measure::load_sectors:
      return in_global(Kind::load, cost.sectors, cost.fewest_sectors);
    case Measure::store_sectors:
      return in_global(Kind::store, cost.sectors, cost.fewest_sectors);
    case Measure::store_lanes:
      return in_global(Kind::store, cost.lanes, cost.requests);
    case Measure::loads_per_element:
      return in_global(Kind::load, cost.bytes, 0);
    case Measure::atomics_per_element:
      return in_global(Kind::atomic, cost.lanes, 0);
    case Measure::shared_loads_per_element:
      return {line.is_shared && line.kind == Kind::load ? cost.bytes : 0, 0};
    case Measure::load_width:
      return in_global(Kind::load, cost.bytes, cost.lanes);
    case Measure::loaded_by_one_block:
    case Measure::waiting_blocks:
    case Measure::bit_tests_per_element:
    case Measure::overlapped_copies:
    case Measure::loaded_by_threads:
    case Measure::plain_loads:
      return {};  // They are no sums over lines.
    case Measure::bank_conflicts:
      break;
  }
  return {cost.conflicts, line.is_shared ? cost.requests : 0};
}

bool is_per_loaded_byte(Measure measure) {
  return measure == Measure::loads_per_element || measure == Measure::shared_loads_per_element;
}

Ratio measure_in(const Totals& totals, Measure measure) {
  if (measure == Measure::loaded_by_one_block) {
    return {totals.busiest_block_bytes, 1};
  }
  if (measure == Measure::waiting_blocks) {
    return {static_cast<double>(totals.waits.size()), 1, nullptr,
            totals.waits.empty() ? SourceLine{} : totals.waits.front()};
  }
  if (measure == Measure::bit_tests_per_element) {
    return {totals.bit_tests, totals.loaded_elements, nullptr,
            totals.last_bit_test == nullptr ? SourceLine{} : totals.last_bit_test->where};
  }
  if (measure == Measure::loaded_by_threads) {
    return {totals.bytes_by_threads, 1};
  }
  if (measure == Measure::overlapped_copies) {
    return {totals.overlap.overlapped_bytes, totals.overlap.copied_bytes};
  }
  if (measure == Measure::plain_loads) {
    return {plainly_loaded_input(*totals.call, *totals.sites), totals.loaded_bytes};
  }
  Ratio ratio;
  std::uint64_t most = 0;
  for (const Line& line : totals.lines) {
    const auto [amount, base] = share_of(line, measure);
    ratio.amount += static_cast<double>(amount);
    ratio.base += static_cast<double>(base);
    if (const std::uint64_t blame = measure == Measure::load_width ? base : amount; blame > most) {
      most = blame;
      ratio.worst = &line;
      ratio.where = line.where;
    }
  }
  ratio.base += is_per_loaded_byte(measure) ? totals.loaded_bytes : 0;
  ratio.base += measure == Measure::atomics_per_element ? totals.loaded_elements : 0;
  return ratio;
}

std::string describe(Measure measure, double value) {
  constexpr std::array sentences{
      "Its loads from global memory touch {:.3g} times as many sectors as their bytes would fill.",
      "Its stores to global memory touch {:.3g} times as many sectors as their bytes would fill.",
      "A request to shared memory has {:.3g} bank conflicts on average.",
      "On average it loads each element from global memory {:.3g} times.",
      "On average {:.3g} of a warp's 32 lanes take part in a store to global memory.",
      "It makes {:.3g} atomic operations in global memory for each element that it loads.",
      "One block loads {:.0f} bytes from global memory.",
      "Blocks were held back before their first instruction, and {:.0f} waited for one of them.",
      "It tests {:.3g} single bits for each element that it loads.",
      "For each element of its input it loads {:.3g} from shared memory.",
      "On average a lane loads {:.3g} bytes at a time from global memory.",
      "A share of {:.3g} of its asynchronous copies is under way while their warp reads shared "
      "memory.",
      "Threads load {:.0f} bytes from global memory themselves.",
      "A share of {:.3g} of its input comes by ordinary loads."};
  return fmt::format(fmt::runtime(sentences.at(static_cast<std::size_t>(measure))), value);
}

// One mark for each lane: its bank, or its sector as counted in the order of the lanes.
Strings draw_lanes(const Request& request) {
  constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuv";
  std::string marks(warp_size, '.');
  std::vector<std::uint64_t> sectors;
  for_each_lane(request.lanes, [&](unsigned lane) {
    const std::uint64_t address = request.operands_of(lane).address;
    if (std::ranges::count(sectors, address / sector_bytes) == 0) {
      sectors.push_back(address / sector_bytes);
    }
    const auto sector = static_cast<std::size_t>(
        std::ranges::find(sectors, address / sector_bytes) - sectors.begin());
    marks[lane] = digits[request.is_shared() ? address / bank_bytes % banks : sector];
  });
  return {"One request of this line, where a dot is a lane that takes no part:",
          fmt::format("  lane    {}", digits),
          fmt::format("  {:8}{}", request.is_shared() ? "bank" : "sector", marks)};
}

// Small inputs are all edges, so a limit is held against the call that has the most to measure.
std::optional<Diagnosis> check_limit(const TraceLimit& limit, std::span<const Totals> all) {
  const auto size_of = [&](const Totals& totals) {
    const Ratio ratio = measure_in(totals, limit.measure);
    const bool is_sized_by_amount =
        limit.measure == Measure::store_lanes || limit.measure == Measure::loaded_by_one_block ||
        limit.measure == Measure::load_width || limit.measure == Measure::loaded_by_threads ||
        limit.measure == Measure::waiting_blocks;
    return is_sized_by_amount ? ratio.amount : ratio.base;
  };
  const auto largest = std::ranges::max_element(all, {}, size_of);
  const Ratio ratio = largest == all.end() ? Ratio{} : measure_in(*largest, limit.measure);
  const double value = ratio.base > 0 ? ratio.amount / ratio.base : 0;
  if (ratio.base == 0 || (limit.at_least <= value && value <= limit.at_most)) {
    return std::nullopt;
  }
  const bool is_too_high = value > limit.at_most;
  Diagnosis diagnosis{
      limit.diagnosis,
      limit.message,
      {fmt::format("{} The limit is at {} {:g}.", describe(limit.measure, value),
                   is_too_high ? "most" : "least", is_too_high ? limit.at_most : limit.at_least)},
      ratio.where,
      largest->call->case_name,
      largest->call->input};
  if (ratio.worst != nullptr && !is_per_loaded_byte(limit.measure) &&
      limit.measure != Measure::load_width) {
    append(diagnosis.evidence, draw_lanes(ratio.worst->example));
    diagnosis.picture = drawing::draw_request(ratio.worst->example);
  }
  return diagnosis;
}

}  // namespace

std::vector<Technique> instructions_to_run(const Exercise& exercise) {
  std::vector<Technique> required = exercise.rules.required;
  std::erase_if(required,
                [](const Technique& one) { return one.instruction.empty() || one.from > 0; });
  return required;
}

std::optional<Diagnosis> check_technique(std::span<const Call> calls, const Sites& sites,
                                         const Exercise& exercise) {
  std::vector<bool> has_run(sites.size());
  std::vector<Totals> all;
  for (const Call& call : calls) {
    all.push_back(totals_of(call, sites, has_run));
  }
  for (const Technique& technique : instructions_to_run(exercise)) {
    const Pattern pattern{technique.instruction};
    const Site* unused = nullptr;
    bool is_used = false;
    for (std::size_t i = 0; i < sites.size() && !is_used; ++i) {
      if (sites[i].kind != Kind::call && pattern.search(sites[i].instruction)) {
        is_used = has_run[i];
        unused = &sites[i];
      }
    }
    // With no such site, the instruction is one that cannot be recorded.
    if (!is_used && unused != nullptr) {
      return Diagnosis{"required-technique",
                       technique.message,
                       {"It is in the code, but no thread executed it."},
                       unused->where};
    }
  }
  for (const TraceLimit& limit : exercise.limits) {
    if (auto diagnosis = check_limit(limit, all)) {
      return diagnosis;
    }
  }
  return std::nullopt;
}

}  // namespace warpbook::trace
