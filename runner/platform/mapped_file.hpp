#pragma once

#include <string_view>

#include "platform/files.hpp"

namespace warpbook {

// A large file's bytes, read as they are needed. Nothing may shorten the file meanwhile.
class MappedFile {
 public:
  // Throws Error if it cannot be read.
  explicit MappedFile(const Path& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile(MappedFile&&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  MappedFile& operator=(MappedFile&&) = delete;

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

 private:
  std::size_t size_ = 0;
  void* start_ = nullptr;
};

}  // namespace warpbook
