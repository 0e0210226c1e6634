# The inspect stage also reads PTX with the rewriter's parts.
judge_sources += files('rewrite/matrix.cpp', 'rewrite/opcode.cpp', 'rewrite/registers.cpp', 'stage.cpp')

# All that is behind tracer.hpp.
tracer_sources = files(
  'drawing/pictures.cpp',
  'drawing/svg.cpp',
  'examine.cpp',
  'recording.cpp',
  'rewrite/function.cpp',
  'rewrite/instrument.cpp',
  'rewrite/snippets.cpp',
  'rewrite/transfers.cpp',
  'tracer.cpp',
)

# These go through millions of accesses, so they are the one part of the runner that is optimized.
trace_analysis_sources = files(
  'analysis/clock.cpp',
  'analysis/cluster.cpp',
  'analysis/copies.cpp',
  'analysis/counts.cpp',
  'analysis/divergence.cpp',
  'analysis/faults.cpp',
  'analysis/findings.cpp',
  'analysis/kernel.cpp',
  'analysis/meetings.cpp',
  'analysis/order.cpp',
  'analysis/overlap.cpp',
  'analysis/races.cpp',
  'analysis/shadow.cpp',
  'analysis/spans.cpp',
  'analysis/streams.cpp',
  'analysis/technique.cpp',
  'analysis/undefined.cpp',
  'log.cpp',
)
