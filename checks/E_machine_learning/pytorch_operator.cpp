#include "pytorch_operator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include "harness/harness.hpp"
#include "harness/referee/many_blocks.hpp"
#include "harness/referee/stream.hpp"
#include "rows.hpp"

using namespace harness;

namespace {

// Where a view's elements lie in the array behind it.
struct Placing {
  int row_stride;
  int column_stride;
  int offset = 0;

  [[nodiscard]] std::size_t index(std::size_t row, std::size_t column) const {
    return offset + (row * row_stride) + (column * column_stride);
  }
};

struct Problem {
  int rows;
  int columns;
  Placing gate;
  Placing up;

  [[nodiscard]] std::vector<float> draw(const Placing& placing) const {
    const std::size_t size = rows * columns == 0 ? 0 : placing.index(rows - 1, columns - 1) + 1;
    return random_values(size, -50.0F, 50.0F);
  }

  // Empty if these placings lead outside the arrays, as a mistaken one can.
  [[nodiscard]] Expected result(std::size_t row, const std::vector<float>& gates,
                                const std::vector<float>& ups) const {
    Expected expected;
    for (int c = 0; c < columns; ++c) {
      if (gate.index(row, c) >= gates.size() || up.index(row, c) >= ups.size()) {
        return {};
      }
      const double g = gates[gate.index(row, c)];
      expected.values.push_back(g / (1 + std::exp(-g)) * ups[up.index(row, c)]);
      expected.bounds.push_back((1e-4 * std::abs(expected.values.back())) + 1e-30);
    }
    return expected;
  }
};

std::optional<Finding> explain(const Problem& right,
                               const std::function<bool(const Problem&)>& fits) {
  const auto [rows, columns, gate, up] = right;
  if (fits({rows, columns, {gate.row_stride, 1, gate.offset}, {up.row_stride, 1, up.offset}})) {
    return Finding{"strides-ignored", "The inputs are read as if each column_stride were 1."};
  }
  if (fits({rows, columns, {columns, 1, gate.offset}, {columns, 1, up.offset}})) {
    return Finding{"strides-ignored",
                   "The inputs are read as if they were dense, with row after row."};
  }
  if (fits({rows, columns, gate, {gate.row_stride, gate.column_stride, up.offset}})) {
    return Finding{"strides-ignored", "`up` is read with the strides of `gate`."};
  }
  return std::nullopt;
}

void require_only_queueing(const Call& made, cudaStream_t stream) {
  require_work_on(std::array{stream}, made.trace,
                  "The stream is the fourth value in <<<grid, block, 0, stream>>>.");
  require(made.trace.waited.empty(), "needless-synchronization",
          "`swiglu` waits for the GPU, so its caller cannot queue the next operator.");
  require(made.trace.allocations.empty(), "forbidden-technique",
          "`swiglu` allocates memory, which an operator leaves to PyTorch.");
}

Call check_views(const Problem& problem, const CallOptions& options = {}) {
  const Input<float> gate{"gate", problem.draw(problem.gate)};
  const Input<float> up{"up", problem.draw(problem.up)};
  const Output<float> out{"out", Layout::matrix(problem.rows, problem.columns)};
  const Stream stream;
  const auto view = [](const Input<float>& input, const Placing& placing) {
    return View{input.data() + placing.offset, placing.row_stride, placing.column_stride};
  };
  const auto strides = [](const Placing& placing) {
    return text('(', placing.row_stride, ", ", placing.column_stride, ')');
  };

  Call made = call(
      text("rows = ", problem.rows, ", columns = ", problem.columns, ", strides ",
           strides(problem.gate), " and ", strides(problem.up)),
      [&] {
        remote<swiglu>(view(gate, problem.gate), view(up, problem.up), out.data(), problem.rows,
                       problem.columns, stream.get());
      },
      options);

  expect_rows(
      out, problem.rows,
      [&](std::size_t row) { return problem.result(row, gate.values(), up.values()); },
      [&](std::size_t row, const Row& found) {
        return explain(problem, [&](const Problem& mistaken) {
          return mistaken.result(row, gate.values(), up.values()).fits(found);
        });
      });
  require_only_queueing(made, stream.get());
  return made;
}

}  // namespace

TEST_CASE("the halves of a wider matrix") { check_views({7, 150, {300, 1}, {300, 1, 150}}); }

TEST_CASE("transposed, sliced and broadcast views") {
  check_views({33, 20, {1, 33}, {1, 33}});
  check_views({9, 41, {45, 1}, {130, 3, 2}});
  check_views({12, 64, {0, 1}, {1, 0}});
  // Rows as far apart as a dense matrix's.
  check_views({3, 64, {64, 0}, {64, 1}});
  check_views({3, 64, {64, 1}, {64, 0}});
}

TEST_CASE("dense matrices, aligned and not") {
  check_views({16, 128, {128, 1}, {128, 1}});
  check_views({16, 128, {128, 1, 1}, {128, 1, 3}});
  check_views({5, 64, {65, 1}, {66, 1}});
  check_views({1, 1, {1, 1}, {1, 1}});
}

TEST_CASE("no elements") {
  check_views({0, 5, {5, 1}, {5, 1}});
  check_views({5, 0, {1, 1}, {1, 1}});
}

TEST_CASE("very tall and very wide" * large) {
  require_many_blocks(check_views({2'100'001, 1, {1, 1}, {0, 0}}));
  require_many_blocks(check_views({1, 300'007, {0, 1}, {0, 2}}));
}

TEST_CASE("it returns before the kernel has run" * large) {
  const Problem problem{4, 100, {100, 1}, {100, 1}};
  check_views(problem);  // A kernel's first launch loads it, which may wait.

  // On a crowded machine the host can lose the CPU for longer than the kernel is held back.
  for (int attempt = 0; attempt < 5; ++attempt) {
    if (check_views(problem, {.delay_kernels = true}).gpu_was_busy) {
      return;
    }
  }
  const char* const blocking = std::getenv("CUDA_LAUNCH_BLOCKING");
  if (blocking != nullptr && std::string_view{blocking} != "0") {
    not_run("CUDA_LAUNCH_BLOCKING is set, which makes every launch wait");
  }
  fail("needless-synchronization", "`swiglu` returned only when the GPU had finished.");
}
