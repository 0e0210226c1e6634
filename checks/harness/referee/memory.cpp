#include "harness/referee/memory.hpp"

#include <algorithm>

#include "harness/referee/gpu.hpp"
#include "harness/referee/gpu_memory.hpp"
#include "harness/referee/remote.hpp"
#include "harness/referee/subject.hpp"
#include "harness/referee/text.hpp"

namespace harness {

using namespace protocol;

namespace {

Created<void*> allocate(std::size_t bytes, Memory where) {
  if (where != Memory::host) {
    start_subject_gpu();
  }
  return remote<service::allocate>(where, bytes);
}

void* allocate_or_end_case(std::size_t bytes, Memory where) {
  const auto [status, memory] = allocate(bytes, where);
  own_call(status, text("allocating ", bytes, " bytes for the check"));
  return memory;
}

}  // namespace

SubjectMemory::SubjectMemory(std::size_t bytes, Memory where)
    : SubjectMemory{allocate_or_end_case(bytes, where), bytes, where} {}

SubjectMemory::SubjectMemory(void* memory, std::size_t bytes, Memory where)
    : memory_{memory, Release{where}},
      counted_{count_gpu_memory(where == Memory::device ? bytes : 0)} {}

std::optional<SubjectMemory> SubjectMemory::if_room(std::size_t device_bytes) {
  const auto [status, memory] = allocate(device_bytes, Memory::device);
  if (status == cudaErrorMemoryAllocation) {
    return std::nullopt;
  }
  own_call(status, text("allocating ", device_bytes, " bytes for the check"));
  return SubjectMemory{memory, device_bytes, Memory::device};
}

void SubjectMemory::Release::operator()(void* memory) const {
  clean_up([&] { remote<service::release>(where, memory); });
}

void write_bytes(void* to, std::span<const std::byte> from, Memory where) {
  for (std::size_t done = 0; done < from.size(); done += window_bytes) {
    const auto piece = from.subspan(done, std::min(window_bytes, from.size() - done));
    std::ranges::copy(piece, subject().process().window().begin());
    own_call(remote<service::write>(where, static_cast<std::byte*>(to) + done, piece.size()),
             "uploading the check's data");
  }
}

// Each piece is copied out before anything looks at it, since the subject can still change it.
void read_bytes(std::span<std::byte> to, const void* from, Memory where) {
  for (std::size_t done = 0; done < to.size(); done += window_bytes) {
    const auto piece = to.subspan(done, std::min(window_bytes, to.size() - done));
    own_call(remote<service::read>(where, static_cast<const std::byte*>(from) + done, piece.size()),
             "downloading the result");
    std::ranges::copy(subject().process().window().first(piece.size()), piece.begin());
  }
}

}  // namespace harness
