#pragma once

namespace harness {

// Called before each function. Within a timed call(), it starts the GPU's clock.
void note_entry();

// Called each time a function has returned. Within a call(), it notes what the GPU is still doing.
void note_return();

}  // namespace harness
