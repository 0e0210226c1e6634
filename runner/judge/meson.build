judge_sources = files('conclusion.cpp', 'diagnose.cpp', 'diagnoses.cpp', 'judge.cpp', 'result_json.cpp')
foreach folder : ['ptx'] + stages
  subdir(folder)
endforeach
