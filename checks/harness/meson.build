harness_kernels = {}
foreach name : ['referee/bulk_kernels', 'subject/poison']
  harness_kernels += {
    fs.parent(name): custom_target(
      input: name + '.cu',
      output: fs.name(name) + '.o',
      depfile: fs.name(name) + '.d',
      command: [compile_kernels, portable_args],
    ),
  }
endforeach

installed_with_harness = {'install': true, 'install_dir': parts_folder / 'checks/harness', 'install_tag': 'runtime'}

library_files = configuration_data()
foreach name, file : cuda_libraries
  library_files.set_quoted('WARPBOOK_' + name.to_upper(), file)
endforeach
configure_file(output: 'library_files.hpp', configuration: library_files)

# Apart from the rest, since the harness's tests have their own.
referee_main = static_library(
  'referee_main',
  'referee/main.cpp',
  include_directories: checks_include,
  override_options: ['optimization=0'],
  dependencies: [libraries, cuda_runtime],
)

untimed_referee = static_library(
  'referee',
  'protocol/channel.cpp',
  'protocol/trace.cpp',
  'referee/call.cpp',
  'referee/compare.cpp',
  'referee/diagnose/calls.cpp',
  'referee/diagnose/ending.cpp',
  'referee/diagnose/map.cpp',
  'referee/diagnose/values.cpp',
  'referee/experiment.cpp',
  'referee/gpu.cpp',
  'referee/gpu_memory.cpp',
  'referee/inputs.cpp',
  'referee/memory.cpp',
  'referee/outcome.cpp',
  'referee/picture.cpp',
  'referee/plan.cpp',
  'referee/process.cpp',
  'referee/report.cpp',
  'referee/shrink.cpp',
  'referee/storage.cpp',
  'referee/stream.cpp',
  'referee/subject.cpp',
  link_whole: referee_main,
  include_directories: checks_include,
  override_options: in_large_units,
  dependencies: [libraries, cuda_runtime],
)

# Apart from the rest, so that a first verdict need not wait for it.
referee = static_library(
  'timing',
  'referee/bulk.cpp',
  'referee/diagnose/speed.cpp',
  'referee/library_yardsticks.cpp',
  'referee/stopwatch.cpp',
  'referee/timing.cpp',
  harness_kernels['referee'],
  link_with: untimed_referee,
  include_directories: checks_include,
  override_options: in_large_units,
  dependencies: [libraries, cuda_runtime],
)

subject_connection = files('protocol/channel.cpp', 'subject/connection.cpp')
subject = static_library(
  'subject',
  subject_connection,
  'subject/call_site.cpp',
  'subject/crash.cpp',
  'subject/intercept/kernel_facts.cpp',
  'subject/intercept/launches.cpp',
  'subject/intercept/memory.cpp',
  'subject/intercept/recorder.cpp',
  'subject/intercept/streams.cpp',
  'subject/main.cpp',
  'subject/services.cpp',
  'subject/trace/host_accesses.cpp',
  'subject/trace/host_hooks.cpp',
  'subject/trace/kernels.cpp',
  'subject/trace/log_file.cpp',
  'subject/watch.cpp',
  harness_kernels['subject'],
  include_directories: checks_include,
  override_options: in_large_units,
  dependencies: cuda_runtime,
  kwargs: installed_with_harness,
)

wrap_args = []
foreach function : fs.read('subject/intercept/wraps.txt').split()
  wrap_args += '-Wl,--wrap=' + function
endforeach

harness_parts = [
  subject,
  custom_target(
    input: 'subject/trace/record.cu',
    output: 'record.ptx',
    depfile: 'record.d',
    command: [run_nvcc, '-ptx', '-rdc=true', '-arch=compute_75'],
    kwargs: installed_with_harness,
  ),
  executable('confine', 'subject/confine.cpp', include_directories: checks_include, kwargs: installed_with_harness),
  executable(
    'empty_subject',
    link_whole: subject,
    link_args: wrap_args,
    link_language: 'cpp',
    dependencies: cuda_runtime,
    kwargs: installed_with_harness,
  ),
]

if has_tests
  subdir('tests')
endif
