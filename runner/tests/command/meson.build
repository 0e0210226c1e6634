subdir('mocks')

# For every folder of tests that starts the real program.
has_toolkit_arg = '-DWARPBOOK_HAS_TOOLKIT=' + has_cuda.to_string()
bench = declare_dependency(
  compile_args: has_toolkit_arg,
  include_directories: [runner_include, '.'],
  link_with: [
    static_library(
      'bench',
      'bench.cpp',
      'process.cpp',
      'reply.cpp',
      cpp_args: has_toolkit_arg,
      include_directories: runner_include,
      override_options: quick_to_build,
      dependencies: runner_dependencies,
    ),
    runner,
  ],
  dependencies: [doctest_program, runner_dependencies],
)

test_programs += executable(
  'command_tests',
  'bad_input_test.cpp',
  'builds_test.cpp',
  'cheating_test.cpp',
  'check_test.cpp',
  'diagnose_test.cpp',
  'doctor_test.cpp',
  'hand_over_test.cpp',
  'inspect_test.cpp',
  'launcher_test.cpp',
  'machine_test.cpp',
  'misbehaving_test.cpp',
  'needs_test.cpp',
  'not_run_test.cpp',
  'progress_test.cpp',
  'referee_test.cpp',
  'search_test.cpp',
  'sources_test.cpp',
  'tools_test.cpp',
  'verify_test.cpp',
  cpp_pch: '../pch/standard.hpp',
  link_depends: mock_libraries,
  override_options: quick_to_build,
  dependencies: bench,
)
