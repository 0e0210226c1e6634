later_sources += files('agreement.cpp', 'place.cpp', 'record.cpp', 'refresh.cpp', 'workbook.cpp')
