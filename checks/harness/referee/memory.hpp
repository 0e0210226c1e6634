// Plain memory in the subject, with no guard bands. Most checks want buffer.hpp instead.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "harness/protocol/services.hpp"

namespace harness {

// Owns one allocation.
class SubjectMemory {
 public:
  // Ends the case as not run if there is no room.
  explicit SubjectMemory(std::size_t bytes, Memory where = Memory::device);
  static std::optional<SubjectMemory> if_room(std::size_t device_bytes);

  template <typename T = std::byte>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(memory_.get());
  }

 private:
  struct Release {
    Memory where;
    void operator()(void* memory) const;
  };

  SubjectMemory(void* memory, std::size_t bytes, Memory where);

  std::unique_ptr<void, Release> memory_;
  std::shared_ptr<void> counted_;
};

void write_bytes(void* to, std::span<const std::byte> from, Memory where);
void read_bytes(std::span<std::byte> to, const void* from, Memory where);

// `to` is an address in the subject, and so is `from` below.
template <typename T>
void upload(T* to, const std::vector<T>& values, Memory where = Memory::device) {
  write_bytes(to, std::as_bytes(std::span{values}), where);
}

template <typename T>
std::vector<T> download(const T* from, std::size_t count, Memory where = Memory::device) {
  std::vector<T> values(count);
  read_bytes(std::as_writable_bytes(std::span{values}), from, where);
  return values;
}

}  // namespace harness
