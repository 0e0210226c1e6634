judge_sources += files('architectures.cpp', 'data_flow.cpp', 'handover.cpp', 'resources.cpp', 'rules.cpp', 'stage.cpp')
