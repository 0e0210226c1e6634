#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "align/scheme.hpp"
#include "search/packed.hpp"

namespace swsearch {

// The most that any one group of queries holds.
struct GroupSize {
  std::size_t queries = 0;
  std::size_t residues = 0;
  std::size_t longest = 0;
};

// How much an engine should be given at a time. One query and one subject always go.
struct Capacity {
  std::size_t batch_residues;
  std::size_t batch_subjects;
  std::size_t scores;  // A group's queries times a batch's subjects.
  double cells;        // A few seconds of work, so that the progress bar moves.
};

// Scores groups of queries against one batch of the database at a time.
class Engine {
 public:
  Engine() = default;
  virtual ~Engine() = default;
  Engine(const Engine&) = delete;
  Engine(Engine&&) = delete;
  Engine& operator=(const Engine&) = delete;
  Engine& operator=(Engine&&) = delete;

  [[nodiscard]] virtual std::string name() const = 0;
  // Throws Error if the longest sequences do not fit.
  [[nodiscard]] virtual Capacity capacity(std::size_t longest_query,
                                          std::size_t longest_subject) const = 0;

  // The subjects come longest first. They and the scheme must last until the next load.
  virtual void load(const Packed& subjects, const Scheme& scheme, const GroupSize& largest) = 0;
  // A row for each query, with a score for each subject. Valid until the next call.
  virtual std::span<const int> score(const Packed& queries) = 0;
};

// A group's queries hold no more than this, unless it is a single one, or its two strands.
inline constexpr std::size_t most_group_residues = std::size_t{1} << 22U;

enum class CpuMethod : std::uint8_t { lanes, reference };
std::unique_ptr<Engine> cpu_engine(CpuMethod method);

// Loads the library and starts CUDA. Throws Error if either fails. `kernel` says whose it is.
std::unique_ptr<Engine> gpu_engine(const std::string& library, const std::string& kernel);

}  // namespace swsearch
