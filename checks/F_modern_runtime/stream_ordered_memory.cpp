#include "stream_ordered_memory.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <ranges>
#include <set>

#include "harness/harness.hpp"
#include "harness/referee/stream.hpp"
#include "stream_ordered_memory_caller.hpp"

using namespace harness;

namespace {

using Kind = Step::Kind;

// What the answer queued, and which steps are sure to have ended before which.
class History {
 public:
  explicit History(std::vector<Step> queued) : steps_{std::move(queued)} {
    std::map<cudaStream_t, Past> streams;
    std::map<cudaEvent_t, Past> events;
    for (const Step& step : steps_) {
      Past& past = streams[step.stream];
      past.insert(&step);
      if (step.kind == Kind::record) {
        events[step.event] = past;
      } else if (step.kind == Kind::await) {
        past.insert(events[step.event].begin(), events[step.event].end());
      }
      pasts_[&step] = past;
    }
  }

  // In the order of the calls, which is also that of the pointers.
  [[nodiscard]] std::vector<const Step*> all(Kind kind) const {
    std::vector<const Step*> found;
    for (const Step& step : steps_) {
      if (step.kind == kind) {
        found.push_back(&step);
      }
    }
    return found;
  }

  [[nodiscard]] bool waits_for(const Step* later, const Step* earlier) const {
    return pasts_.at(later).contains(earlier);
  }

  [[nodiscard]] bool waits_for(const Step* later, cudaStream_t stream) const {
    return std::ranges::count(pasts_.at(later), stream, &Step::stream) > 0;
  }

 private:
  using Past = std::set<const Step*>;

  std::vector<Step> steps_;
  std::map<const Step*, Past> pasts_;
};

void require_of(const Step* step, bool holds, std::string id, std::string message,
                std::string evidence) {
  if (!holds) {
    fail({std::move(id), std::move(message), {std::move(evidence)}, step->site});
  }
}

// A pool hands out the same address again and again, so it is the latest allocation that counts.
const Step* allocation_for(const History& history, const Step* use, cudaMemPool_t pool) {
  const Step* allocation = nullptr;
  for (const Step* step : history.all(Kind::allocate)) {
    allocation = step < use && step->samples.contains(use->samples.address) ? step : allocation;
  }
  if (allocation == nullptr || allocation->pool != pool) {
    fail({"required-technique",
          "The samples do not come from `pool`.",
          {"cudaMalloc uses no pool, and cudaMallocAsync uses the device's unless you name one."},
          use->site});
  }
  require_of(allocation,
             allocation->samples.contains(use->samples.address + use->samples.bytes - 1),
             "out-of-bounds-write", "The allocation is too small for the samples.",
             text("They take ", use->samples.bytes, " bytes, and it has ",
                  allocation->samples.bytes, '.'));
  return allocation;
}

// One batch's buffer must be allocated, written, read and freed, each step waiting for the last.
void require_chain(const History& history, const Step* allocation, const Step* decoding,
                   const Step* filtering) {
  require_of(filtering, history.waits_for(filtering, decoding), "unordered-streams",
             "The filter does not wait for the decode.",
             "A stream waits for the place where an event was last recorded, if there is one.");
  require_of(allocation, history.waits_for(decoding, allocation), "outside-its-lifetime",
             "The decode may start before its buffer exists.",
             "The allocation is on another stream, and the decode does not wait for it.");

  const std::vector<const Step*> frees = history.all(Kind::free);
  const auto freeing = std::ranges::find_if(frees, [&](const Step* step) {
    return step > allocation && step->samples.address == allocation->samples.address;
  });
  require_of(
      allocation, freeing != frees.end(), "memory-leak", "No free is queued for this allocation.",
      "cudaFreeAsync queues one. cudaFree would free a pool's memory at once, in use or not.");
  require_of(*freeing, history.waits_for(*freeing, filtering), "outside-its-lifetime",
             "The buffer may be freed while the filter still reads it.",
             "The free does not wait for the filter, so the pool may give the memory to the next "
             "batch too early.");
}

struct Plant {
  cudaMemPool_t pool = nullptr;
  Stream producer;
  Stream consumer;
};

void require_steps(const History& history, const Trace& trace, const Plant& plant,
                   std::size_t batches) {
  require(trace.waited.empty() && history.all(Kind::query).empty(), "needless-synchronization",
          "The host waits for the GPU, so it cannot queue the next batch meanwhile.");
  const std::vector<const Step*> decodes = history.all(Kind::decode);
  const std::vector<const Step*> filters = history.all(Kind::filter);
  require(decodes.size() == batches && filters.size() == batches &&
              trace.launches.size() == 2 * batches && trace.copies.empty(),
          "required-technique", "A batch is one decode and one filter, and no other work.");

  for (std::size_t i = 0; i < batches; ++i) {
    require_of(decodes[i], decodes[i]->stream == plant.producer.get(), "wrong-stream",
               "The decode is not on `producer`.", "Earlier work there may be writing the codes.");
    require_of(filters[i], filters[i]->stream == plant.consumer.get(), "wrong-stream",
               "The filter is not on `consumer`.", "Later work there may read `out`.");
    require_chain(history, allocation_for(history, decodes[i], plant.pool), decodes[i], filters[i]);
  }
  require(history.all(Kind::allocate).size() <= history.all(Kind::free).size(), "memory-leak",
          "More allocations were queued than frees.");
  for (const Step* wait : history.all(Kind::await)) {
    require_of(
        wait,
        wait->stream != plant.producer.get() || !history.waits_for(wait, plant.consumer.get()),
        "stream-held-up", "`producer` is made to wait for `consumer`.",
        "So a batch's decode cannot start until the filter before it has ended.");
  }
}

cudaMemPool_t answers_pool(std::size_t keep_bytes) {
  cudaMemPool_t pool = nullptr;
  call(text("keep_bytes = ", keep_bytes), [&] { pool = remote<make_pool>(keep_bytes); });
  require(pool != nullptr, plain_mismatch, "make_pool returned no pool.");
  return pool;
}

void destroy(cudaMemPool_t pool) {
  require(remote<cudaMemPoolDestroy>(pool) == cudaSuccess, "required-technique",
          "The pool from make_pool cannot be destroyed, so it is not a new one.");
}

std::vector<int> filtered(const std::vector<std::uint8_t>& codes) {
  std::vector<int> out(codes.size());
  std::ranges::transform(codes, out.begin(), [](int code) { return code * code; });
  std::adjacent_difference(out.begin(), out.end(), out.begin());
  return out;
}

void check_batches(const std::vector<std::size_t>& sizes, const CallOptions& options = {}) {
  const Plant plant{answers_pool(std::size_t{64} << 20U), {}, {}};
  std::deque<Input<std::uint8_t>> codes;
  std::deque<Output<int>> outs;
  for (const std::size_t n : sizes) {
    codes.emplace_back("codes", random_values<std::uint8_t>(n, 0, 255));
    outs.emplace_back("out", n);
  }

  remote<take_steps>();  // A call that failed may have left some.
  const auto queue_batches = [&] {
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      remote<process_batch>(codes[i].data(), outs[i].data(), sizes[i], plant.pool,
                            plant.producer.get(), plant.consumer.get());
    }
  };
  const Call made =
      call(text(sizes.size(), " batches, the first with n = ", sizes[0]), queue_batches, options);

  require_steps(History{remote<take_steps>()}, made.trace, plant, sizes.size());
  for (std::size_t i = 0; i < sizes.size() && !options.mute_kernels; ++i) {
    outs[i].expect(filtered(codes[i].values()));
  }
  expect_no_leaks();
  destroy(plant.pool);
}

}  // namespace

// With the kernels switched off, so that a buffer that is freed too early cannot crash one.
TEST_CASE("the order of the steps" * large) { check_batches({1000, 300}, {.mute_kernels = true}); }

TEST_CASE("batches of several sizes") { check_batches({5003, 1, 20'011, 257, 5003}); }

TEST_CASE("thousands of batches" * large) {
  constexpr int batches = 1100;
  constexpr std::size_t n = 100;
  const Plant plant{answers_pool(std::size_t{64} << 20U), {}, {}};
  const Input<std::uint8_t> codes{"codes", random_values<std::uint8_t>(n, 0, 255)};
  const Output<int> out{"out", n};
  const auto queue_batches = [&] {
    for (int i = 0; i < batches; ++i) {
      remote<process_batch>(codes.data(), out.data(), n, plant.pool, plant.producer.get(),
                            plant.consumer.get());
    }
  };
  const std::string input = text(batches, " batches with n = ", n);
  call(input, queue_batches);  // An answer may first fill a store of events that it uses in turn.
  const std::ptrdiff_t left = call(input, queue_batches).trace.events_left;
  require(left < batches, "event-leak", "Every batch leaves an event behind.",
          {text("They created ", left, " more events than they destroyed.")});
  out.expect(filtered(codes.values()));
  expect_no_leaks();
  destroy(plant.pool);
}

TEST_CASE("what the pool keeps") {
  for (const std::size_t keep_bytes : {std::size_t{96} << 20U, std::size_t{5} << 30U}) {
    cudaMemPool_t pool = answers_pool(keep_bytes);
    const auto [status, threshold] = remote<release_threshold>(pool);
    own_call(status, "asking for the pool's release threshold");
    require(threshold != 0, "pool-keeps-nothing",
            "The pool gives all its unused memory back whenever the host waits.",
            {"Its release threshold is 0, as in every new pool."});
    expect_equal("The pool's release threshold", threshold, keep_bytes);
    destroy(pool);
  }
}
