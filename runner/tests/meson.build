subdir('unit')
subdir('trace')
subdir('command')
subdir('book')
subdir('copy')
subdir('watch')

foreach name, sources : classroom_tests
  test_programs += executable(
    name,
    sources,
    cpp_pch: 'pch/standard.hpp',
    override_options: quick_to_build,
    dependencies: bench,
  )
endforeach

executable(
  'sample_class',
  sample_class_sources,
  build_by_default: false,
  include_directories: runner_include,
  link_with: runner,
  override_options: quick_to_build,
  dependencies: runner_dependencies,
)
