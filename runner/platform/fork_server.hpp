// A small process that forks the supervisors for us. A fork copies the page tables and stalls every
// thread meanwhile, which is slow in a runner that judges dozens of answers at once.
#pragma once

namespace warpbook {

// Call it while this process is still small. From then on run() uses the server, whose commands get
// the working folder, the PATH and the limits that we have now. It ends when we do.
void start_fork_server();

}  // namespace warpbook
