project(
  'warpbook',
  ['c', 'cpp'],
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.4.1',
  default_options: ['cpp_std=c++20', 'warning_level=3', 'optimization=1', 'debug=false'],
)

fs = import('fs')
cxx = meson.get_compiler('cpp')

# Where an installed warpbook has what was built, laid out as in the build folder, and its workbook.
parts_folder = get_option('libdir') / 'warpbook'
workbook_folder = get_option('datadir') / 'warpbook/workbook'

# Each library comes from the prefix that the user names, or from the one that the launcher
# installed, or else from the system. What comes from a prefix is copied into the build folder and
# installed with the runner, so that neither depends on where the prefix is.
library_prefixes = []
foreach prefix : get_option('libraries').split(':')
  library_prefixes += prefix == '' ? [] : [meson.project_source_root() / prefix]
endforeach
if fs.is_file('.deps/libraries/.installed')
  library_prefixes += meson.project_source_root() / '.deps/libraries'
endif
header_folder = meson.project_build_root() / 'library-headers'
library_folder = meson.project_build_root() / 'runner/libraries'
copied_libraries = run_command(
  'bash',
  files('tools/setup/gather_libraries.sh'),
  [header_folder, library_folder, cxx.cmd_array()[-1], library_prefixes],
  check: true,
).stdout().splitlines()

# The runner looks for the copies in `libraries` beside itself, which is also where the sandbox puts
# them. The old kind of search path (DT_RPATH) is used because it also serves the libraries' own
# dependencies, and because a cluster's LD_LIBRARY_PATH cannot override it.
runner_search_paths = {}
linked_libraries = []
if copied_libraries.length() > 0
  runner_search_paths = {
    'build_rpath': '$ORIGIN/libraries:' + library_folder,
    'install_rpath': '$ORIGIN/libraries:$ORIGIN' / fs.relative_to(
      get_option('prefix') / parts_folder / 'runner/libraries',
      get_option('prefix') / get_option('bindir'),
    ),
  }
  linked_libraries += declare_dependency(link_args: ['-Wl,--disable-new-dtags', '-Wl,--allow-shlib-undefined'])
endif

link_time_files = []
foreach line : fs.read('tools/setup/libraries.txt').splitlines()
  if line.startswith('#')
    continue
  endif
  header = line.split('|')[0]
  name = line.split('|')[2]
  link_time_files += [f'lib@name@.a', f'lib@name@.so']
  if not fs.is_file(header_folder / header) and not cxx.has_header(header, args: '-isystem' + header_folder)
    error(header, 'is missing. Run ./warpbook once to get it, or name a prefix with -Dlibraries.')
  elif name not in ['', 'z']
    linked_libraries += cxx.find_library(name, dirs: library_folder)
  endif
endforeach
install_subdir(
  library_folder,
  install_dir: parts_folder / 'runner',
  exclude_files: link_time_files,
  install_tag: 'runtime',
)

# Only swsearch links zlib: statically where it can, so that it can be installed alone.
zlib = cxx.find_library('z', dirs: library_folder, static: true, required: false)
zlib = zlib.found() ? zlib : cxx.find_library('z')

# For all code, the libraries that are headers alone. Only the runner has `linked_libraries`.
library_headers = declare_dependency(compile_args: '-isystem' + header_folder, dependencies: dependency('threads'))
libraries = declare_dependency(compile_args: '-DFMT_HEADER_ONLY', dependencies: library_headers)

# nvcc is used as a plain program and not as a Meson language. Meson refuses to configure with a
# toolkit that does not work, and that is just when `warpbook doctor` has to be built.
nvcc_places = get_option('nvcc') != '' ? [get_option('nvcc')] : [
  'nvcc',
  '/usr/local/cuda/bin/nvcc',
  meson.project_source_root() / '.deps/cuda/bin/nvcc',
]
nvcc = find_program(nvcc_places, required: false)
cuda_include_args = []
cuda_library_args = []
gpu_codes = []
cuda_release = ''
if nvcc.found()
  # Toolkits are laid out in several ways, so ask nvcc where its own headers and libraries are.
  plan = run_command(nvcc, '-ccbin', cxx.cmd_array()[-1], '--dryrun', '-c', '-x', 'cu', '/dev/null', check: false)
  foreach line : plan.stderr().splitlines()
    foreach word : line.split('"')
      if line.startswith('#$ INCLUDES=') and word.startswith('-I')
        cuda_include_args += ['-isystem' + word.substring(2)]
      elif line.startswith('#$ LIBRARIES=') and word.startswith('-L')
        cuda_library_args += [word]
      endif
    endforeach
  endforeach
  foreach code : run_command(nvcc, '--list-gpu-code', check: false).stdout().split()
    if code.startswith('sm_') and code.substring(3).to_int() >= 75
      gpu_codes += [code.substring(3).to_int()]
    endif
  endforeach
  foreach part : run_command(nvcc, '--version', check: false).stdout().split(', ')
    if part.startswith('release ') and gpu_codes.length() > 0
      cuda_release = part.split()[1]
    endif
  endforeach
endif
cuda_link_args = cuda_library_args + ['-lcudart_static', '-lrt', '-ldl', '-pthread']
has_cuda = gpu_codes.length() > 0

# The optional libraries that this toolkit has, each with its file.
cuda_libraries = {}
missing_cuda_libraries = []
foreach name : ['cublas', 'cusparse']
  has_header = false
  foreach argument : cuda_include_args + ['-isystem/usr/include']
    has_header = has_header or fs.is_file(argument.substring(8) / name + '.h')
  endforeach
  foreach argument : cuda_library_args
    file = argument.substring(2) / f'lib@name@.so'
    if has_header and not argument.endswith('/stubs') and fs.is_file(file)
      cuda_libraries += {name: file}
    endif
  endforeach
  missing_cuda_libraries += name in cuda_libraries ? [] : [name]
endforeach

# The kernels of the harness and the checks are built once for every GPU: machine code for each
# generation, which also runs on its later members, and PTX for generations to come. A check's may
# be a yardstick from CUB, which picks its tuning by the virtual architecture.
portable_args = ['-gencode=arch=compute_75,code=compute_75']
tuned_args = ['-gencode=arch=compute_90,code=compute_90']
foreach code : gpu_codes
  if code == 75 or code % 10 == 0
    portable_args += ['-gencode=arch=compute_75,code=sm_@0@'.format(code)]
    # 11.0 lacks the packed integers of 9.0.
    virtual = code < 90 or code == 110 ? code : 90
    tuned_args += ['-gencode=arch=compute_@0@,code=sm_@1@'.format(virtual, code)]
  endif
endforeach

if get_option('oldest_gpu_only')
  portable_args = ['-arch=sm_75']
  tuned_args = portable_args
endif

# For programs that mostly wait for other programs, while a new user waits for them to compile.
# Ten sources at a time take less than half as long, so even their private names must differ.
quick_to_build = ['optimization=0', 'unity=on', 'unity_size=10']

# For what the first verdict waits for. One unit for a library is quicker yet, and takes over a gigabyte.
in_large_units = ['unity=on', 'unity_size=100']

# The installed workbook, and so a copy of it, comes without the tests.
has_tests = get_option('tests') and fs.is_file('runner/tests/meson.build')

# Besides the workbook there are two small courses: one tests the judge on a GPU, and the other
# tests the commands without one.
verified_courses = {'verify': meson.project_source_root()}
all_courses = ['.']
if has_tests
  verified_courses += {'verify_trials': meson.project_source_root() / 'checks/harness/tests/course'}
  all_courses += ['checks/harness/tests/course', 'runner/tests/toy']
endif

# Each prints TAP. The folders below add to the list.
test_programs = []

# Ninja starts steps in the order of their targets, and the runner's first libraries take longest.
later_sources = [] # What the lower folders have for other commands than a learner's.
foreach folder : ['platform', 'course', 'copy', 'machine', 'judge', 'verify', 'book', 'page', 'cli']
  subdir('runner' / folder)
endforeach

if has_tests
  subdir('tools/tests')
endif
subdir('checks')
subdir('swsearch')
subdir('classroom')
subdir('runner')
subdir('tools/install')

as_tap = {'protocol': 'tap', 'timeout': 0, 'workdir': meson.project_source_root()}
foreach program : test_programs
  test(
    fs.stem(program.full_path()),
    program,
    env: {'WARPBOOK_DATA': meson.project_source_root() / 'data'},
    depends: [warpbook, warpbook_learn, tracer_module, device_query, check_parts, swsearch_parts],
    kwargs: as_tap,
  )
endforeach
foreach name, course : verified_courses
  test(
    name,
    warpbook,
    args: ['verify', '--quick', '--tap'],
    env: {'WARPBOOK_COURSE': course},
    depends: [device_query, check_parts],
    is_parallel: false,
    kwargs: as_tap,
  )
endforeach

# Each chapter is a suite that grades the learner's files. Starters fail, so it runs only on request.
chapters = []
foreach exercise : exercises['.']
  chapter = fs.parent(exercise)
  chapters += chapter in chapters ? [] : [chapter]
  test(
    fs.name(exercise),
    warpbook,
    args: ['check', fs.name(exercise), '--tap'],
    suite: chapter,
    depends: [device_query, check_parts],
    is_parallel: false,
    kwargs: as_tap,
  )
endforeach
add_test_setup('default', exclude_suites: chapters, is_default: true)
