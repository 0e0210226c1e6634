tap_sources = files('tap.cpp')
verify_sources = files('audit.cpp', 'examples.cpp', 'leaks.cpp', 'verify.cpp')
