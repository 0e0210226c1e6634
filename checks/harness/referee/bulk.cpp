#include "harness/referee/bulk.hpp"

#include <algorithm>
#include <stdexcept>

#include "harness/referee/gpu_memory.hpp"
#include "harness/referee/remote.hpp"
#include "harness/referee/state.hpp"
#include "harness/referee/subject.hpp"

namespace harness {
namespace {

// CUDA packs small allocations into blocks of 2 MiB, and shares a block as a whole. Rounding up
// keeps expected values out of the blocks that the subject can reach.
std::shared_ptr<void> allocate_whole_blocks(std::size_t bytes) {
  constexpr std::size_t block = std::size_t{2} << 20U;
  const std::size_t rounded = ((bytes / block) + 1) * block;
  void* memory = nullptr;
  own_call(cudaMalloc(&memory, rounded), "allocating memory for timing");
  return {memory, [counted = count_gpu_memory(rounded)](void* blocks) { cudaFree(blocks); }};
}

std::vector<const BulkBytes*>& lent_arrays() {
  static std::vector<const BulkBytes*> all;
  return all;
}

}  // namespace

BulkBytes::BulkBytes(std::size_t bytes, std::optional<Role> role) : bytes_{bytes}, role_{role} {
  start_gpu();
  own_ = allocate_whole_blocks(bytes);
  poison();
  if (!role) {
    return;
  }
  // Scratch holds nothing to hide or to judge, so it needs no second copy.
  shared_ = role == Role::scratch ? own_ : allocate_whole_blocks(bytes);
  cudaIpcMemHandle_t handle{};
  own_call(cudaIpcGetMemHandle(&handle, shared_.get()), "sharing device memory for timing");
  start_subject_gpu();
  subject().in_driver([&] {
    const Created<void*> mapped = remote<service::map>(handle);
    own_call(mapped.status, "sharing device memory for timing");
    in_subject_ = mapped.handle;
  });
  lent_arrays().push_back(this);
}

BulkBytes::~BulkBytes() {
  if (std::erase(lent_arrays(), this) > 0) {
    clean_up([&] { remote<service::unmap>(in_subject_); });
  }
}

void* BulkBytes::lent() const {
  if (!role_) {
    throw std::logic_error{"a Bulk needs a Role before it can be lent to the answer"};
  }
  return in_subject_;
}

void BulkBytes::hand_over() const {
  if (shared_ != own_) {
    own_call(cudaMemcpyAsync(shared_.get(), own_.get(), bytes_, cudaMemcpyDeviceToDevice),
             "handing over the inputs");
  }
}

void BulkBytes::hand_over_all() { std::ranges::for_each(lent_arrays(), &BulkBytes::hand_over); }

void BulkBytes::take_back_all() {
  for (const BulkBytes* array : lent_arrays()) {
    if (array->role_ == Role::output || array->role_ == Role::in_out) {
      own_call(cudaMemcpyAsync(array->own_.get(), array->shared_.get(), array->bytes_,
                               cudaMemcpyDeviceToDevice),
               "taking back the outputs");
    }
  }
}

void BulkBytes::poison() const { fill_on_gpu(data(), bytes_, poison_in_outputs); }

void BulkBytes::write(const void* from, std::size_t bytes) const {
  if (bytes != bytes_) {
    throw std::logic_error{"the values do not fit the Bulk"};
  }
  own_call(cudaMemcpy(data(), from, bytes, cudaMemcpyHostToDevice), "uploading the check's data");
}

void BulkBytes::read(void* to, std::size_t offset, std::size_t bytes) const {
  own_call(
      cudaMemcpy(to, static_cast<const std::byte*>(data()) + offset, bytes, cudaMemcpyDeviceToHost),
      "reading a result");
}

std::optional<std::size_t> BulkBytes::compare(const BulkBytes& other, std::size_t bytes) const {
  if (bytes > bytes_ || bytes > other.bytes_) {
    throw std::logic_error{"the arrays are shorter than what is to be compared"};
  }
  ++state().assertions;
  std::size_t offset = 0;
  own_call(find_difference_on_gpu(data(), other.data(), bytes, offset), "comparing a result");
  return offset < bytes ? std::optional{offset} : std::nullopt;
}

void fail_comparison(const std::string& name, const std::string& first_difference) {
  const std::string evidence = first_difference + ". It is the first that is wrong.";
  if (const Trace& trace = state().trace;
      trace.launches.empty() && trace.copies.empty() && trace.fills.empty()) {
    fail("no-kernel-launched", "No kernel was launched, so nothing wrote the result.", {evidence});
  }
  fail(plain_mismatch, text('`', name, "` is not right."), {evidence});
}

}  // namespace harness
