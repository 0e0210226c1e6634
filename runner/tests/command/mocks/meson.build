mock_driver = shared_library('cuda', 'libcuda.cpp', soversion: '1', override_options: quick_to_build)

mock_libraries = [mock_driver]
if has_cuda
  mock_libraries += executable(
    'faulty_check',
    'faulty_check.cpp',
    link_with: referee,
    include_directories: checks_include,
    override_options: quick_to_build,
    dependencies: [libraries, cuda_runtime],
  )
  mock_libraries += executable(
    'mock_subject',
    'mock_subject.cpp',
    subject_connection,
    cpp_args: '-I' + (meson.project_source_root() / 'chapters/02_threads_and_memory/elementwise_product/.starter'),
    include_directories: checks_include,
    dependencies: cuda_runtime,
  )
endif
