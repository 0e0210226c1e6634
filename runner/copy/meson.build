later_sources += files('refresh.cpp')
copy_sources = files('agreement.cpp', 'place.cpp', 'record.cpp', 'workbook.cpp')
