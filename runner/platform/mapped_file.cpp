#include "platform/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include "platform/error.hpp"

namespace warpbook {

MappedFile::MappedFile(const Path& path) {
  // Opened first, since only then does NFS tell what another machine has written.
  const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  size_ = fs::file_size(path);
  start_ = size_ == 0 ? nullptr : ::mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start_ == MAP_FAILED) {
    throw Error{"cannot read " + path.string()};
  }
}

MappedFile::~MappedFile() {
  if (start_ != nullptr) {
    ::munmap(start_, size_);
  }
}

}  // namespace warpbook
