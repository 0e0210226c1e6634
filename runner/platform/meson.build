later_sources += files('archive.cpp', 'fork_server.cpp')
platform_sources = files(
  'encoding.cpp',
  'file_entry.cpp',
  'files.cpp',
  'guard.cpp',
  'installation.cpp',
  'invocation.cpp',
  'limits.cpp',
  'mapped_file.cpp',
  'pattern.cpp',
  'picture.cpp',
  'process.cpp',
  'supervisor.cpp',
  'text.cpp',
)
