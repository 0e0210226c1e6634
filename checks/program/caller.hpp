#pragma once

#include <string>
#include <vector>

// Runs the program's main() in `folder`. Returns its exit status, also if it calls exit().
int run_main(const std::string& folder, const std::vector<std::string>& arguments);
