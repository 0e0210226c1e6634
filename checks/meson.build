checks_include = include_directories('.')
if has_tests
  subdir('alignment')
endif

# CHAPTER/EXERCISE for each course. A wrong line is left for the runner to explain.
exercises = {}
foreach course : all_courses
  listed = []
  foreach line : fs.read('..' / course / 'chapters/exercises.txt').splitlines()
    if not line.startswith('#') and fs.is_file('..' / course / 'checks' / line.strip() + '.cpp')
      listed += [line.strip()]
    endif
  endforeach
  exercises += {course: listed}
endforeach

# Checks are compiled against the original contracts, in the .starter folders that this fills.
foreach course : all_courses
  if fs.is_file('..' / course / 'chapters/.starter-hashes')
    fs.read('..' / course / 'chapters/.starter-hashes') # So that a change configures again.
  endif
endforeach
lost_starters = run_command('bash', files('../tools/save-starters'), check: false).stderr()
if lost_starters != ''
  warning(lost_starters)
endif

check_parts = []
first_check_parts = []
if not has_cuda
  warning('No CUDA Toolkit was found, so only the runner is built. See ./warpbook doctor.')
  subdir_done()
endif

cuda_runtime = declare_dependency(compile_args: cuda_include_args, link_args: cuda_link_args)
run_nvcc = [
  nvcc,
  ['-ccbin', cxx.cmd_array()[-1], '-std=c++20', '-O1', '-Xcompiler=-fPIC,-Wall,-Wextra'],
  get_option('werror') ? ['-Werror=all-warnings', '-Xcompiler=-Werror'] : [],
  '-I@SOURCE_ROOT@/checks',
  ['-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'],
]
compile_kernels = [run_nvcc, '-c']

subdir('harness')

check_parts += harness_parts
first_check_parts += harness_parts

# Built here, beside the referees, since it starts a subject as they do.
if has_tests
  test_programs += executable(
    'harness_unit',
    harness_tests,
    include_directories: checks_include,
    override_options: quick_to_build,
    link_with: referee,
    dependencies: [doctest_program, cuda_runtime],
  )
endif

# The check that `warpbook diagnose` uses for any program with a main().
installed_with_checks = {'install_dir': parts_folder / 'checks', 'install_tag': 'runtime'}
as_program_check = installed_with_checks + {
  'include_directories': checks_include,
  'dependencies': [libraries, cuda_runtime],
  'install': true,
}
check_parts += [
  executable('any-program_referee', 'program/check.cpp', link_with: referee, link_args: '-s', kwargs: as_program_check),
  static_library('any-program_caller', 'program/caller.cpp', kwargs: as_program_check),
]

# What the checks of chapters 12 and 13 share.
shared_contracts = '-I' + (meson.project_source_root() / 'chapters/include/.starter')
alignment_yardsticks = []
foreach name : ['ceiling', 'row_by_row']
  alignment_yardsticks += custom_target(
    input: 'alignment' / name + '.cu',
    output: 'alignment_' + name + '.o',
    depfile: 'alignment_' + name + '.d',
    command: [compile_kernels, tuned_args, shared_contracts],
  )
endforeach
alignment_checks = static_library(
  'alignment_checks',
  'alignment/generate.cpp',
  'alignment/quick_score.cpp',
  'alignment/search_cases.cpp',
  'alignment/search_judge.cpp',
  'alignment/search_mistakes.cpp',
  'alignment/timed_search.cpp',
  alignment_yardsticks,
  cpp_args: shared_contracts,
  include_directories: checks_include,
  dependencies: [libraries, cuda_runtime],
)

# Each check is built once, in two parts. The referee is a whole program. The caller is a library,
# which the judge links with an answer to make the subject.
foreach course, listed : exercises
  foreach exercise : listed
    # Without a library that it needs, its check may not compile. The runner says what is missing.
    manifest = '..' / course / 'chapters' / exercise / 'exercise.toml'
    can_build = true
    foreach library : fs.is_file(manifest) ? missing_cuda_libraries : []
      foreach line : fs.read(manifest).splitlines()
        can_build = can_build and not (line.startswith('needs_libraries') and line.contains(library))
      endforeach
    endforeach
    if not can_build
      continue
    endif

    name = fs.name(exercise)
    check = '..' / course / 'checks' / exercise
    # The untouched contract, so that no edit of a learner's can break the build or change a check.
    contract = meson.project_source_root() / course / 'chapters' / exercise / '.starter'
    includes = ['-I' + contract, '-I' + (meson.current_source_dir() / fs.parent(check))]
    shared_checks = []
    if fs.parent(exercise).endswith('_smith_waterman')
      includes += shared_contracts
      shared_checks += alignment_checks
    endif

    sources = {}
    foreach part : ['', '_caller']
      found = fs.is_file(check + part + '.cpp') ? [check + part + '.cpp'] : []
      if fs.is_file(check + part + '.cu')
        found += custom_target(
          input: check + part + '.cu',
          output: name + part + '_kernels.o',
          depfile: name + part + '_kernels.d',
          command: [compile_kernels, tuned_args, includes],
        )
      endif
      sources += {part: found}
    endforeach
    exports = custom_target(
      input: check + '.cpp',
      output: name + '_exports.cpp',
      command: ['bash', files('harness/list-exports'), '@INPUT@', contract, '@OUTPUT@'],
    )

    common = installed_with_checks + {
      'cpp_args': includes,
      'include_directories': checks_include,
      'dependencies': [libraries, cuda_runtime],
      'install': course == '.',
    }
    is_first = course == '.' and exercise == listed[0]
    harness = is_first and not fs.read(check + '.cpp').contains('timed') ? untimed_referee : referee
    parts = [
      executable(name + '_referee', sources[''], link_with: [shared_checks, harness], link_args: '-s', kwargs: common),
      static_library(name + '_caller', sources['_caller'], exports, kwargs: common),
    ]
    check_parts += parts
    first_check_parts += is_first ? parts : []
  endforeach
endforeach
