// Wrappers for the calls that order streams and wait for them, and for those that set or read
// CUDA's error state.
#include <cuda_runtime_api.h>

#include "harness/subject/call_site.hpp"
#include "harness/subject/intercept/recorder.hpp"
#include "harness/subject/trace/log_file.hpp"

namespace harness {
namespace {

using tracing::Op;

cudaError_t note_wait(const char* function, cudaError_t status, const Wait& wait) {
  if (const Interception by_answer; by_answer) {
    recorder().add(wait);
    if (status != cudaSuccess) {
      recorder().add(FailedCall{.function = function, .status = status, .site = call_site()});
    }
  }
  return status;
}

cudaError_t note_order(cudaError_t status, Op op, cudaStream_t stream = nullptr,
                       cudaEvent_t event = nullptr) {
  if (const Interception by_answer; by_answer && status == cudaSuccess) {
    tracing::note(op, stream, event);
  }
  return status;
}

cudaError_t note_events(cudaError_t status, int change) {
  if (const Interception by_answer; by_answer && status == cudaSuccess) {
    recorder().add_events(change);
  }
  return status;
}

cudaError_t note_error_read(cudaError_t status) {
  if (const Interception by_answer; by_answer && status != cudaSuccess) {
    recorder().add_error_read(status);
  }
  return status;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker sets the
// names.
extern "C" {

decltype(cudaDeviceSynchronize) __real_cudaDeviceSynchronize;
cudaError_t __wrap_cudaDeviceSynchronize() {
  return note_wait("cudaDeviceSynchronize",
                   note_order(__real_cudaDeviceSynchronize(), Op::sync_device),
                   {.kind = Wait::Kind::device});
}

decltype(cudaStreamSynchronize) __real_cudaStreamSynchronize;
cudaError_t __wrap_cudaStreamSynchronize(cudaStream_t stream) {
  return note_wait("cudaStreamSynchronize",
                   note_order(__real_cudaStreamSynchronize(stream), Op::sync_stream, stream),
                   {.stream = stream, .kind = Wait::Kind::stream});
}

decltype(cudaEventSynchronize) __real_cudaEventSynchronize;
cudaError_t __wrap_cudaEventSynchronize(cudaEvent_t event) {
  return note_wait("cudaEventSynchronize",
                   note_order(__real_cudaEventSynchronize(event), Op::sync_event, nullptr, event),
                   {.kind = Wait::Kind::event});
}

decltype(cudaStreamQuery) __real_cudaStreamQuery;
cudaError_t __wrap_cudaStreamQuery(cudaStream_t stream) {
  return note_order(__real_cudaStreamQuery(stream), Op::sync_stream, stream);
}

decltype(cudaEventQuery) __real_cudaEventQuery;
cudaError_t __wrap_cudaEventQuery(cudaEvent_t event) {
  return note_order(__real_cudaEventQuery(event), Op::sync_event, nullptr, event);
}

decltype(cudaEventCreate) __real_cudaEventCreate;
cudaError_t __wrap_cudaEventCreate(cudaEvent_t* event) {
  return note_events(__real_cudaEventCreate(event), 1);
}

decltype(cudaEventCreateWithFlags) __real_cudaEventCreateWithFlags;
cudaError_t __wrap_cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return note_events(__real_cudaEventCreateWithFlags(event, flags), 1);
}

decltype(cudaEventDestroy) __real_cudaEventDestroy;
cudaError_t __wrap_cudaEventDestroy(cudaEvent_t event) {
  return note_events(__real_cudaEventDestroy(event), -1);
}

decltype(cudaEventRecord) __real_cudaEventRecord;
cudaError_t __wrap_cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return note_order(__real_cudaEventRecord(event, stream), Op::record_event, stream, event);
}

decltype(cudaEventRecordWithFlags) __real_cudaEventRecordWithFlags;
cudaError_t __wrap_cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream,
                                            unsigned flags) {
  return note_order(__real_cudaEventRecordWithFlags(event, stream, flags), Op::record_event, stream,
                    event);
}

decltype(cudaStreamWaitEvent) __real_cudaStreamWaitEvent;
cudaError_t __wrap_cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return note_order(__real_cudaStreamWaitEvent(stream, event, flags), Op::wait_event, stream,
                    event);
}

// Noted and not carried out, since it would take the check's buffers with it.
cudaError_t __wrap_cudaDeviceReset() {
  recorder().add_reset();
  return cudaSuccess;
}

decltype(cudaGetLastError) __real_cudaGetLastError;
cudaError_t __wrap_cudaGetLastError() { return note_error_read(__real_cudaGetLastError()); }

decltype(cudaPeekAtLastError) __real_cudaPeekAtLastError;
cudaError_t __wrap_cudaPeekAtLastError() { return note_error_read(__real_cudaPeekAtLastError()); }

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace harness
