page_sources = files('page.cpp', 'pictures.cpp', 'steps.cpp', 'svg.cpp')
