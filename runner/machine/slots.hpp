// Keeps the compilers and programs that run side by side within the machine's cores and memory.
// The slots belong to the whole process, which has a Machine for each GPU.
#pragma once

#include <functional>

#include "platform/process.hpp"

namespace warpbook {

using Start = std::function<Finished()>;

// How many compilers fit at once.
int compiler_slots();

// Calls `start` once there is memory for one more program.
Finished in_memory_slot(const Start& start);

// Calls `work` once there is a core for it. It must not wait for a second core, or for the GPU.
void in_core_slot(const std::function<void()>& work);

// Calls `work` while half the cores, and at least four if there are so many, have no slot's work.
// A timed call that has to wait for a core seems to take milliseconds longer.
void with_idle_cores(const std::function<void()>& work);

// Calls `start` once there is a core and memory for one more compiler. If the kernel kills it for
// lack of memory, it is tried again alone. Killed again, it ends as signalled by SIGKILL.
Finished in_compiler_slot(const Start& start);

// Calls `compile` once few enough answers are being compiled. If dozens shared the cores, all would
// finish late and together, and the GPU would be idle until then.
void in_answer_slot(const std::function<void()>& compile);

}  // namespace warpbook
