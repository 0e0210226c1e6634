# These need the toolkit's headers and library, but no GPU.
harness_tests = files(
  'calls_test.cpp',
  'ending_test.cpp',
  'experiment_test.cpp',
  'gpu_memory_test.cpp',
  'inputs_test.cpp',
  'picture_test.cpp',
  'protocol_test.cpp',
  'speed_test.cpp',
  'tolerance_test.cpp',
  'values_test.cpp',
)
