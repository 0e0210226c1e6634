later_sources += files('installed_setup.cpp')
machine_sources = files(
  'agents.cpp',
  'findings.cpp',
  'launcher.cpp',
  'machine.cpp',
  'sandbox.cpp',
  'sanitizer.cpp',
  'semaphore.cpp',
  'setup.cpp',
  'slots.cpp',
)
