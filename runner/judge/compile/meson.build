judge_sources += files(
  'build.cpp',
  'explain_compiler.cpp',
  'explain_linker.cpp',
  'explain_meson.cpp',
  'flags.cpp',
  'link.cpp',
  'project.cpp',
  'rewritten.cpp',
  'stage.cpp',
  'stray_characters.cpp',
  'symbols.cpp',
  'workspace.cpp',
)
