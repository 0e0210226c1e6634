#include "graph_launch.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "graph_launch_caller.hpp"
#include "harness/harness.hpp"
#include "harness/referee/stream.hpp"

using namespace harness;

namespace {

using Cells = std::vector<int>;
using Winds = std::vector<int>;

constexpr std::uint64_t busy_nanoseconds = 100'000'000;

constexpr const char* capture_rule =
    "Only what goes to a stream while that stream is capturing becomes part of a graph.";

Cells after_frames(Cells cells, const Winds& winds) {
  for (const int wind : winds) {
    for (int step = 0; step < steps_per_frame; ++step) {
      int upwind = cells.back();
      for (int& cell : cells) {
        upwind = std::exchange(cell, after_step(upwind, cell, wind));
      }
    }
  }
  return cells;
}

Cells random_cells(int n) { return random_values(n, 0, 1'000'000); }

void require_one_graph_a_frame(const Trace& trace, std::size_t frames, const GraphCalls& before) {
  const GraphCalls now = remote<graph_calls>();
  require(now.captures == before.captures && now.instantiations == before.instantiations,
          "graph-rebuilt", "The graph is captured or instantiated again for a frame.",
          {"That takes more calls than the launches that it replaces."});
  const auto graphs =
      static_cast<std::size_t>(std::ranges::count_if(trace.launches, &Launch::is_graph));
  require(graphs > 0, "required-technique", "No graph is launched.",
          {text("For ", counted(frames, "frame"), " you launched ",
                counted(trace.launches.size(), "kernel"), '.')});
  require(now.captures > 0, "required-technique", "The graph was not built by stream capture.");
  const std::size_t others =
      trace.launches.size() - graphs + trace.copies.size() + trace.fills.size();
  require(graphs <= frames && others <= frames, "too-many-launches",
          "A frame may queue one graph, and one kernel or copy beside it.",
          {text("For ", counted(frames, "frame"), " you queued ", counted(graphs, "graph"), " and ",
                counted(others, "other step"), '.')});
  require(trace.waited.empty() && trace.frees == 0 && now.queries == before.queries,
          "needless-synchronization",
          "advance waits for the GPU, so the host cannot queue the next frame meanwhile.");
}

// The answer's Smoke, with its cells and its stream.
class Ring {
 public:
  explicit Ring(int n) : n_{n}, cells_{"cells", random_cells(n)} {
    const Cells before = cells_.read();
    const Call made =
        call(text("n = ", n), [&] { remote<create_smoke>(cells_.data(), n, stream_.get()); });
    default_launches_ = std::ranges::count(made.trace.launches, nullptr, &Launch::stream);
    require(cells_.read() == before, "not-captured",
            "make_smoke changed the cells, so some steps ran there and then.", {capture_rule});
  }

  void refill() { cells_.assign(random_cells(n_)); }

  void check_frames(const Winds& winds, const CallOptions& options = {}) {
    const Cells start = cells_.read();
    const GraphCalls before = remote<graph_calls>();
    const Call made = call(describe(winds), [&] { remote<advance_smoke>(winds, false); }, options);
    require_one_graph_a_frame(made.trace, winds.size(), before);
    require_work_on(std::array{stream_.get()}, made.trace,
                    "cudaGraphLaunch takes a stream, as a kernel's launch does.");
    const Cells expected = after_frames(start, winds);
    if (cells_.read() != expected) {
      require(default_launches_ < steps_per_frame / 2, "not-captured",
              "Steps went to the default stream, so the graph lacks them.", {capture_rule});
      winds.size() == 1 ? blame_fixed_wind(start) : blame_later_wind(start, winds);
    }
    cells_.expect(expected);
  }

  // Call it once a few frames have come out right, so that their number is to blame.
  void check_backlog(std::size_t frames) {
    const Winds winds = random_values(frames, 0, max_wind);
    const Cells expected = after_frames(cells_.read(), winds);
    call(text("n = ", n_, ", and ", frames, " frames queued at once"), [&] {
      remote<service::delay>(busy_nanoseconds, stream_.get());
      remote<advance_smoke>(winds, false);
    });
    require(cells_.read() == expected, "host-race",
            "A few frames come out right, but not many that are queued while the GPU is busy.",
            {"Does the host reuse a place for the wind before the GPU has come to fetch it?"});
  }

  // The driver holds the host back once its queue is full, and graphs fill that quickly. So here
  // only the first frame's graph is launched, and the host gets further ahead of it.
  void check_first_of(std::size_t frames) {
    const Winds first{60};
    const Winds later(frames - 1, 190);
    const Cells overtaken = after_frames(cells_.read(), {later.front()});
    call(text("n = ", n_, ", and ", frames, " frames queued at once"), [&] {
      remote<service::delay>(busy_nanoseconds, stream_.get());
      remote<advance_smoke>(first, false);
      remote<advance_smoke>(later, true);
    });
    require(cells_.read() != overtaken, "host-race", "A frame ran with the wind of a later one.",
            {"The host reused the place of its wind before the GPU had come to fetch it."});
  }

  void require_graph_does_the_work() {
    const Winds winds{100};
    const Cells result = after_frames(cells_.read(), winds);
    call(describe(winds), [&] { remote<advance_smoke>(winds, true); });
    require(cells_.read() != result, "required-technique", "The graph does not take the steps.",
            {"With your graph switched off, the result was still right."});
  }

  void destroy() const {
    call(text("n = ", n_), [] { remote<destroy_smoke>(); });
    expect_no_leaks();
    const GraphCalls calls = remote<graph_calls>();
    require(calls.executables_destroyed >= calls.instantiations, "graph-leak",
            "An executable graph was never destroyed.");
    require(calls.graphs_alive == 0, "graph-leak", "A captured graph was never destroyed.",
            {"It and the executable graph are two objects, each with its own call to destroy it."});
  }

 private:
  [[nodiscard]] std::string describe(const Winds& winds) const {
    std::string words = text("n = ", n_, ", wind = ", winds.front());
    for (std::size_t i = 1; i < winds.size(); ++i) {
      words += text(", then ", winds[i]);
    }
    return words;
  }

  void blame_fixed_wind(const Cells& start) const {
    constexpr int most_cells = 2000;  // Every wind is tried.
    const Cells actual = cells_.read();
    for (int wind = 0; n_ <= most_cells && wind <= max_wind; ++wind) {
      require(after_frames(start, {wind}) != actual, "argument-frozen",
              "The frame ran with another wind than it was given.",
              {text("The cells are exactly as a wind of ", wind, " would leave them."),
               "A graph keeps the arguments that its kernels had when they were captured."});
    }
  }

  // The first frame may have fetched its wind in time.
  void blame_later_wind(const Cells& start, const Winds& winds) const {
    for (const int first : {winds.front(), winds.back()}) {
      Winds late(winds.size(), winds.back());
      late.front() = first;
      require(after_frames(start, late) != cells_.read(), "host-race",
              "A frame ran with the wind of a later one.",
              {"The host replaced the wind before the GPU had come to fetch it."});
    }
  }

  int n_;
  InOut<int> cells_;
  Stream stream_;
  std::ptrdiff_t default_launches_ = 0;  // Those of make_smoke.
};

}  // namespace

TEST_CASE("one frame at a time") {
  Ring ring{1003};
  ring.check_frames({random_value(30, 90)});
  ring.check_frames({random_value(160, 220)});
  ring.refill();
  ring.check_frames({max_wind});
  ring.destroy();
}

TEST_CASE("frames that are queued while the GPU is busy" * large) {
  Ring ring{700};
  ring.check_frames({40, 200, 117}, {.delay_kernels = true});
  ring.refill();
  ring.require_graph_does_the_work();
  ring.destroy();
}

TEST_CASE("hundreds of frames ahead of the GPU" * large) {
  Ring ring{256};
  ring.check_frames({90, 150});
  ring.check_backlog(300);
  ring.refill();
  ring.check_first_of(1100);
  ring.destroy();
}

TEST_CASE("the smallest and the largest rings" * large) {
  for (const int n : {1, 2, 1'000'000}) {
    Ring ring{n};
    ring.check_frames({random_value(1, max_wind - 1)});
    ring.destroy();
  }
}
