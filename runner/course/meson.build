# The stages, in order. Each is a folder in judge/ that defines NAME_stage(): see judge/stage.hpp.
stages = ['compile', 'inspect', 'run', 'sanitize', 'trace', 'time']

stage_list = configuration_data()
stage_list.set('WARPBOOK_STAGES', ', '.join(stages))
stage_list.set('WARPBOOK_STAGE_NAMES', '"' + '", "'.join(stages) + '"')
stage_list.set('WARPBOOK_STAGE_FUNCTIONS', '_stage, '.join(stages) + '_stage')
configure_file(output: 'stage_list.hpp', configuration: stage_list)

later_sources += files('pack.cpp', 'program.cpp', 'variants.cpp')
course_sources = files(
  'answer.cpp',
  'backup.cpp',
  'course.cpp',
  'exercise.cpp',
  'markdown.cpp',
  'needs.cpp',
  'page.cpp',
  'progress.cpp',
  'routes.cpp',
  'source.cpp',
  'table.cpp',
)
