#include "cli/command_line.hpp"

int main(int argc, char** argv) { return warpbook::run_command_line(argc, argv); }
