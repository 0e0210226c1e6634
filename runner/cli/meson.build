# What a learner needs from the first minute on.
learner_sources = files(
  'browse.cpp',
  'check.cpp',
  'command_line.cpp',
  'context.cpp',
  'doctor.cpp',
  'grade/arguments.cpp',
  'help.cpp',
  'reset.cpp',
  'route.cpp',
  'screen.cpp',
  'solution.cpp',
  'terminal.cpp',
  'watch.cpp',
  'watch/console.cpp',
  'watch/job.cpp',
  'watch/layout.cpp',
  'watch/markdown.cpp',
  'watch/overview.cpp',
  'watch/saves.cpp',
  'watch/session.cpp',
  'watch/session_screen.cpp',
  'watch/view.cpp',
)

# hand_over.cpp has a stand-in for each of these commands, and for --json.
other_command_sources = files(
  'book.cpp',
  'completion.cpp',
  'diagnose.cpp',
  'grade/commands.cpp',
  'grade/meter.cpp',
  'grade/summary.cpp',
  'init.cpp',
  'json.cpp',
  'search.cpp',
  'submit.cpp',
  'teach.cpp',
  'tools.cpp',
  'trace.cpp',
  'update.cpp',
  'verify.cpp',
)

learner = static_library(
  'learner',
  [tap_sources, learner_sources],
  cpp_args: '-DWARPBOOK_VERSION="@0@"'.format(meson.project_version()),
  kwargs: in_runner,
)
