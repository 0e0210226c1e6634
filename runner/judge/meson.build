later_sources += files('diagnose.cpp', 'result_json.cpp')
judge_sources = files('conclusion.cpp', 'diagnoses.cpp', 'judge.cpp')
foreach folder : ['ptx'] + stages
  subdir(folder)
endforeach

runner_include = include_directories('..', '../..')
runner_dependencies = [
  library_headers,
  linked_libraries,
  # Without optimization, GCC would make a function of each std::move and std::forward.
  declare_dependency(compile_args: cxx.get_supported_arguments('-ffold-simple-inlines')),
]
in_runner = {
  'include_directories': runner_include,
  'override_options': in_large_units + ['optimization=0'],
  'dependencies': runner_dependencies,
}
judge = static_library(
  'judge',
  [platform_sources, course_sources, machine_sources, judge_sources],
  kwargs: in_runner,
)
