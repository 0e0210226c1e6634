#include "harness/referee/gpu.hpp"

#include <thread>
#include <utility>

#include "harness/protocol/services.hpp"
#include "harness/referee/outcome.hpp"
#include "harness/referee/remote.hpp"
#include "harness/referee/state.hpp"
#include "harness/referee/subject.hpp"

namespace harness {
namespace {

bool subject_has_context = false;

}  // namespace

void start_gpu() {
  static bool is_first = true;
  // Timing takes three contexts, which start sooner side by side. An error shows again on use.
  if (std::exchange(is_first, false) && state().stage == Stage::time && !state().is_under_tool) {
    empty_subject();  // Its process is forked before there are other threads.
    const std::jthread own{cudaFree, nullptr};
    const std::jthread empty{clean_up, start_empty_subject_gpu};
    clean_up(start_subject_gpu);
  }
  own_call(cudaFree(nullptr), "starting the GPU");
}

void start_subject_gpu() {
  if (subject_has_context) {
    return;
  }
  subject().in_driver([] { own_call(remote<service::start_cuda>(), "starting the GPU"); });
  subject_has_context = true;
}

void start_empty_subject_gpu() {
  static const cudaError_t status = remote<service::begin_call>.in(
      &empty_subject(), {.stage = Stage::time, .options = {.waits_for_gpu = true}});
  own_call(status, "starting a second process on the GPU");
}

bool gpu_is_ruined() {
  try {
    return subject().ending() ||
           (subject_has_context && remote<service::synchronize>() != cudaSuccess);
  } catch (const SubjectGone&) {
    return true;
  }
}

void own_call(cudaError_t status, std::string_view what) {
  if (status != cudaSuccess) {
    not_run(text(what, " failed: ", cudaGetErrorString(status),
                 status == cudaErrorMemoryAllocation ? ". Is another program using the GPU?" : ""));
  }
}

bool gpu_can_reach(const void* pointer) { return remote<service::gpu_can_reach>(pointer); }

}  // namespace harness
