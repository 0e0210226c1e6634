program_folder = get_option('prefix') / get_option('bindir')
layout = configuration_data()
foreach name, folder : {'PARTS': parts_folder, 'WORKBOOK': workbook_folder}
  layout.set_quoted(f'WARPBOOK_@name@_FOLDER', fs.relative_to(get_option('prefix') / folder, program_folder))
endforeach
layout.set_quoted('WARPBOOK_CUDA_RELEASE', cuda_release)
configure_file(output: 'installed_layout.hpp', configuration: layout)

trace_analysis = static_library(
  'trace_analysis',
  trace_analysis_sources,
  kwargs: in_runner + {'override_options': in_large_units + ['optimization=2']},
)
tracer = static_library('tracer', tracer_sources, link_whole: trace_analysis, kwargs: in_runner)
tracer_module = shared_module('tracer', name_prefix: '', link_whole: tracer)

classroom = static_library('classroom', classroom_sources, kwargs: in_runner)
runner = static_library(
  'runner',
  [later_sources, verify_sources, book_sources, page_sources, other_command_sources],
  link_with: [learner, classroom, tracer, judge],
  kwargs: in_runner,
)

warpbook = executable(
  'warpbook',
  'cli/main.cpp',
  include_directories: runner_include,
  link_with: runner,
  install: true,
  kwargs: runner_search_paths,
)

# The launcher runs this one until the whole program is wanted.
warpbook_learn = executable(
  'warpbook-learn',
  'cli/hand_over.cpp',
  'cli/load_tracer.cpp',
  'cli/main.cpp',
  link_whole: [learner, judge],
  link_args: '-ldl',
  export_dynamic: true, # For the tracer.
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

# What a fresh clone builds in one go, so that no core is idle.
alias_target('first_verdict', warpbook_learn, device_query, first_check_parts)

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
