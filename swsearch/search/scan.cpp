#include "search/scan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "errors.hpp"
#include "search/parallel.hpp"

namespace swsearch {
namespace {

using Clock = std::chrono::steady_clock;

void refuse_overflow(const Job& job) {
  const std::size_t pairs = std::min(job.queries.longest(), job.database.longest());
  const int highest = std::ranges::max(job.scheme.matrix.scores());
  if (static_cast<double>(pairs) * highest > highest_total) {
    throw Error{fmt::format(
        "{} aligned residues at up to {} each could score over the limit of 1,000,000,000. "
        "Use smaller scores or shorter queries.",
        pairs, highest)};
  }
}

class Scan {
 public:
  Scan(const Job& job, Engine& engine, const ScanLimits& limits, const ScanHooks& hooks)
      : job_{&job},
        engine_{&engine},
        limits_{limits},
        hooks_{&hooks},
        capacity_{engine.capacity(job.queries.longest(), job.database.longest())} {
    result_.query_seconds.resize(job.queries.size());
    for (Index query = 0; query < job.queries.size(); ++query) {
      query_order_.push_back(query);
      tops_.push_back(hooks.make_top_hits(query));
    }
  }

  Scanned run(Part order) {
    const std::vector<Part> batches =
        cut(job_->database, order, capacity_.batch_subjects,
            std::min(capacity_.batch_residues, limits_.batch_residues));
    for (const Part batch : batches) {
      scan_batch(batch, ++result_.batches == batches.size());
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::size_t strands() const { return job_->strands.size(); }
  [[nodiscard]] Packed pack(Part queries) const {
    return {job_->scanned(), queries, job_->scheme.matrix, job_->strands};
  }

  void scan_batch(Part batch, bool is_last) {
    const Packed subjects{job_->database, batch, job_->scheme.matrix};
    const std::vector<Part> groups = groups_for(subjects);
    GroupSize largest{.longest = job_->queries.longest()};
    for (const Part group : groups) {
      largest.queries = std::max(largest.queries, strands() * group.size());
      largest.residues = std::max(largest.residues, strands() * residues_in(job_->queries, group));
    }
    engine_->load(subjects, job_->scheme, largest);
    if (hooks_->checker != nullptr) {
      hooks_->checker->load(subjects, job_->scheme, largest);
    }
    for (const Part group : groups) {
      const std::span<const int> table = score_group(group, batch);
      for (std::size_t q = 0; q < group.size(); ++q) {
        call_hooks(group[q], batch, rows_of(table, q, batch));
        cells_done_ +=
            Job::cells_of(strands() * job_->queries.length(group[q]), subjects.residues().size());
        if (hooks_->on_progress) {
          hooks_->on_progress(cells_done_ / job_->cells());
        }
      }
      if (is_last) {
        hand_over(group);
      }
    }
  }

  void hand_over(Part group) {
    std::vector<Shortlist> lists;
    for (const Index query : group) {
      lists.push_back({query, std::exchange(tops_[query], TopHits{0}).ranked()});
    }
    hooks_->on_finished(std::move(lists));
  }

  [[nodiscard]] std::vector<Part> groups_for(const Packed& subjects) const {
    const double cells = capacity_.cells / (limits_.has_small_groups ? 11 : 1);
    const double residues = cells / static_cast<double>(subjects.residues().size() + 1);
    return cut(
        job_->queries, query_order_,
        std::min(limits_.group_queries, capacity_.scores / subjects.size() / strands()),
        static_cast<std::size_t>(std::min<double>(residues, most_group_residues)) / strands());
  }

  // Those of a group's query q, one for each strand.
  [[nodiscard]] std::span<const int> rows_of(std::span<const int> table, std::size_t q,
                                             Part batch) const {
    return table.subspan(q * strands() * batch.size(), strands() * batch.size());
  }

  // The scores of the better strand, which are put in `room` if there are two.
  [[nodiscard]] std::span<const int> better_of(std::span<const int> rows,
                                               std::vector<int>& room) const {
    if (strands() == 1) {
      return rows;
    }
    room.resize(rows.size() / 2);
    std::ranges::transform(rows.first(room.size()), rows.last(room.size()), room.begin(),
                           std::ranges::max);
    return room;
  }

  // The timed region.
  std::span<const int> score_group(Part group, Part batch) {
    const Clock::time_point start = Clock::now();
    const Packed queries = pack(group);
    const std::span<const int> table = engine_->score(queries);
    in_parallel(group.size(), [&](std::size_t q) {
      std::vector<int> room;
      tops_[group[q]].add(better_of(rows_of(table, q, batch), room), batch);
    });
    const double seconds = std::chrono::duration<double>{Clock::now() - start}.count();

    result_.seconds += seconds;
    const auto residues = static_cast<double>(std::max<std::size_t>(queries.residues().size(), 1));
    for (const Index query : group) {
      result_.query_seconds[query] +=
          seconds * static_cast<double>(strands() * job_->queries.length(query)) / residues;
    }
    return table;
  }

  void call_hooks(Index query, Part batch, std::span<const int> rows) const {
    if (hooks_->checker != nullptr) {
      const std::span<const int> expected = hooks_->checker->score(pack({&query, 1}));
      for (std::size_t first = 0; first < rows.size(); first += batch.size()) {
        compare(query, batch, rows.subspan(first), expected.subspan(first));
      }
    }
    if (hooks_->on_scores) {
      std::vector<int> room;
      hooks_->on_scores(query, batch, better_of(rows, room));
    }
  }

  void compare(Index query, Part batch, std::span<const int> scores,
               std::span<const int> expected) const {
    std::size_t wrong = 0;
    std::size_t shortest = 0;
    for (std::size_t s = 0; s < batch.size(); ++s) {
      if (scores[s] != expected[s]) {
        ++wrong;
        shortest = s;
      }
    }
    if (wrong > 0) {
      throw WrongScore{fmt::format(
          "the check failed for {} of the {} subjects in a batch. The shortest of them:\n{}", wrong,
          batch.size(),
          job_->describe(query, batch[shortest], scores[shortest], expected[shortest]))};
    }
  }

  const Job* job_;
  Engine* engine_;
  ScanLimits limits_;
  const ScanHooks* hooks_;
  Capacity capacity_;
  std::vector<Index> query_order_;  // Unsorted, so that short ones fill the gaps among long ones.
  std::vector<TopHits> tops_;
  double cells_done_ = 0;
  Scanned result_;
};

}  // namespace

Scanned scan(const Job& job, Part order, Engine& engine, const ScanLimits& limits,
             const ScanHooks& hooks) {
  refuse_overflow(job);
  return Scan{job, engine, limits, hooks}.run(order);
}

}  // namespace swsearch
