// Made-up traces, for the browser's tests and as a benchmark of the analysis.
//
//     sample_traces pages FOLDER      writes strided.html, conflicted.html, coalesced.html and
//     racy.html sample_traces time MILLIONS     analyses that many million accesses, of each of
//     three kernels
#include <fmt/format.h>
#include <sys/resource.h>

#include <chrono>
#include <cmath>
#include <random>

#include "made_up.hpp"
#include "page/page.hpp"

namespace warpbook::testing {
namespace {

void write_pages(const Path& folder) {
  for (auto [name, log] : {std::pair{"strided", transposing(64, 0)},
                           {"conflicted", transposing(64, 32)},
                           {"coalesced", transposing(64, 33)},
                           {"racy", transposing(64, 33, false)}}) {
    write_file(
        folder / (std::string{name} + ".html"),
        page::render({name, &log.answer, log.faults().findings, "", log.calls(), &log.sites}));
  }
}

// Each lane reads a random word of a gigabyte, which takes the most memory to follow.
MadeUp gathering(unsigned warps) {
  std::mt19937_64 random{1};
  MadeUp log;
  log.launch(32, warps);
  for (std::uint32_t block = 0; block < warps; ++block) {
    log.run({block, 0, all_lanes}, 1, "ld.u32",
            [&](unsigned) { return global + (4 * (random() >> 36U)); });
  }
  return log;
}

// Each thread writes and fences, and one for each block then counts. That takes the most clocks.
MadeUp signalling(unsigned blocks) {
  MadeUp log;
  log.launch(256, blocks);
  for (std::uint32_t block = 0; block < blocks; ++block) {
    for (unsigned warp = 0; warp < 8; ++warp) {
      log.run({block, warp, all_lanes}, 1, "st.u32", [&](unsigned lane) {
        return global + (std::uint64_t{4} * (1 + (256 * block) + (32 * warp) + lane));
      });
      log.run({block, warp, all_lanes}, 2, "membar.gl");
    }
    log.barrier(block, 3);
    log.run({block}, 4, "atom.add.u32", global);
  }
  return log;
}

void time_analysis(const char* name, MadeUp log) {
  const auto start = std::chrono::steady_clock::now();
  const std::string found = log.found();
  const Seconds taken = std::chrono::steady_clock::now() - start;
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  fmt::print("{:10} {:5.2f} s, at most {} MB so far with the log. {}\n", name, taken.count(),
             usage.ru_maxrss * 1024 / 1'000'000, found);
}

}  // namespace
}  // namespace warpbook::testing

int main(int argc, char** argv) try {
  using namespace warpbook::testing;
  const std::vector<std::string> words{argv + 1, argv + argc};
  if (words.at(0) == "pages") {
    write_pages(words.at(1));
    return 0;
  }
  const double accesses = 1e6 * std::stod(words.at(1));
  time_analysis(
      "transpose",
      transposing(32 * static_cast<unsigned>(std::ceil(std::sqrt(accesses / 4) / 32)), 33));
  time_analysis("signal", signalling(static_cast<unsigned>(accesses / 256)));
  time_analysis("gather", gathering(static_cast<unsigned>(accesses / 32)));
  return 0;
} catch (const std::exception&) {
  std::fputs("Usage: sample_traces pages FOLDER | time MILLIONS\n", stderr);
  return 2;
}
