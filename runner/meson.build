runner_include = include_directories('.', '..')
runner_dependencies = [libraries, linked_libraries]

program_folder = get_option('prefix') / get_option('bindir')
layout = configuration_data()
foreach name, folder : {'PARTS': parts_folder, 'WORKBOOK': workbook_folder}
  layout.set_quoted(f'WARPBOOK_@name@_FOLDER', fs.relative_to(get_option('prefix') / folder, program_folder))
endforeach
layout.set_quoted('WARPBOOK_CUDA_RELEASE', cuda_release)
configure_file(output: 'installed_layout.hpp', configuration: layout)

foreach folder : ['platform', 'course', 'copy', 'machine', 'judge', 'verify', 'book', 'page', 'cli']
  subdir(folder)
endforeach

trace_analysis = static_library(
  'trace_analysis',
  trace_analysis_sources,
  include_directories: runner_include,
  override_options: in_large_units + ['optimization=2'],
  dependencies: runner_dependencies,
)

# Each library uses only those before it.
in_runner = {
  'include_directories': runner_include,
  'override_options': in_large_units + ['optimization=0'],
  'dependencies': runner_dependencies,
}
judge = static_library(
  'judge',
  [platform_sources, course_sources, copy_sources, machine_sources, judge_sources],
  link_whole: trace_analysis,
  kwargs: in_runner,
)
learner = static_library('learner', tap_sources, learner_sources, link_with: judge, kwargs: in_runner)
classroom = static_library('classroom', classroom_sources, link_with: judge, kwargs: in_runner)
runner = static_library(
  'runner',
  [verify_sources, book_sources, page_sources, other_command_sources],
  link_with: [learner, classroom],
  kwargs: in_runner,
)

command_line = static_library(
  'command_line',
  command_line_sources,
  cpp_args: '-DWARPBOOK_VERSION="@0@"'.format(meson.project_version()),
  kwargs: in_runner,
)

warpbook = executable(
  'warpbook',
  link_whole: command_line,
  link_with: runner,
  install: true,
  kwargs: runner_search_paths,
)

# The launcher runs this one until the whole program is wanted.
warpbook_learn = executable(
  'warpbook-learn',
  'cli/hand_over.cpp',
  link_whole: command_line,
  link_with: learner,
  kwargs: in_runner + runner_search_paths,
)

device_query = executable(
  'warpbook-device-query',
  'machine/device_query.cpp',
  link_args: '-ldl',
  install: true,
  install_dir: parts_folder,
  install_tag: 'runtime',
)

if has_tests
  subdir('tests')
endif

course_paths = []
foreach name, course : verified_courses
  course_paths += course
endforeach
test_paths = []
foreach program : test_programs
  test_paths += program.full_path()
endforeach

# What the runner needs to know of this build: see machine/setup.hpp. Lists are joined by newlines.
setup = {
  'version': meson.project_version(),
  'source': meson.project_source_root(),
  'tools': meson.project_source_root() / 'tools',
  'build': meson.project_build_root(),
  'work': meson.project_build_root() / 'answers',
  'nvcc': nvcc.found() ? nvcc.full_path() : '',
  'sanitizer': get_option('sanitizer'),
  'device_query': device_query.full_path(),
  'cuda_include_args': '\n'.join(cuda_include_args),
  'cuda_link_args': '\n'.join(cuda_link_args),
  'cuda_libraries': '\n'.join(cuda_libraries.keys()),
  'wrapped': fs.read('../checks/harness/subject/intercept/wraps.txt'),
  'tests': '\n'.join(test_paths),
  'courses': '\n'.join(course_paths),
  'search_exercise': fs.name(search_exercise),
  'build_options': '-Dlibraries=@0@\n-Doldest_gpu_only=@1@'.format(':'.join(library_prefixes), get_option('oldest_gpu_only')),
}
foreach key, names : {
  'ninja': ['ninja', 'ninja-build'],
  'meson': ['meson'],
  'cxx': [cxx.cmd_array()[-1]],
  'cc': [meson.get_compiler('c').cmd_array()[-1]],
  'nm': [run_command(cxx, '-print-prog-name=nm', check: false).stdout().strip(), 'nm'],
  'addr2line': ['addr2line', cxx.cmd_array()[-1].replace('-g++', '-addr2line').replace('-c++', '-addr2line')],
}
  setup += {key: find_program(names).full_path()}
endforeach
configure_file(output: 'setup.json', output_format: 'json', configuration: setup)
