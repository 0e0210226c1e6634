#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <search.hpp>
#include <utility>

#include "errors.hpp"
#include "gpu/interface.hpp"
#include "search/engine.hpp"

namespace swsearch {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

// It is never unloaded, since the CUDA runtime inside it has work to do at exit.
const SwsearchLibrary* open_library(const std::string& path) {
  void* const library = ::dlopen(std::filesystem::absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    throw Error{::dlerror()};
  }
  void* const entry = ::dlsym(library, "swsearch_library_1");
  if (entry == nullptr) {
    throw Error{path + " is not a GPU library for this version of swsearch"};
  }
  return reinterpret_cast<decltype(&swsearch_library_1)>(entry)();
}

SwsearchSequences view_of(const Packed& packed) {
  return {packed.residues().data(), packed.offsets().data(), static_cast<int>(packed.size())};
}

// What the library allocates for a batch, apart from the scores.
std::size_t batch_bytes(std::size_t subjects, std::size_t residues, std::size_t longest_query) {
  const Database shape{nullptr, nullptr, static_cast<int>(subjects), residues, 0};
  return residues + ((subjects + 1) * sizeof(std::size_t)) +
         std::max(2 * longest_query, most_group_residues) +
         scratch_bytes(shape, static_cast<int>(longest_query));
}

class GpuEngine : public Engine {
 public:
  GpuEngine(const std::string& library, std::string kernel)
      : library_{open_library(library)}, kernel_{std::move(kernel)} {
    if (const char* const message = library_->start(&device_)) {
      throw Error{message};
    }
  }

  [[nodiscard]] std::string name() const override {
    return fmt::format("{} with {}", device_.name, kernel_);
  }

  [[nodiscard]] Capacity capacity(std::size_t longest_query,
                                  std::size_t longest_subject) const override {
    // The driver needs some too, for the kernels' local memory and to round allocations up.
    const std::size_t usable = device_.free_bytes - (device_.free_bytes / 4);
    // These two limits are for the host's sake. Larger batches would be no faster.
    const std::size_t scores = std::clamp<std::size_t>(usable / 32, 8, 64 * mebibyte);
    constexpr std::size_t most_residues = 512 * mebibyte;
    const std::size_t subjects = scores / 8;

    const std::size_t empty = batch_bytes(subjects, 0, longest_query);
    const std::size_t per_residue = batch_bytes(subjects, 1, longest_query) - empty;
    const std::size_t fixed = empty + (scores * sizeof(int));
    if (const std::size_t least = fixed + (per_residue * longest_subject); least > usable) {
      throw Error{fmt::format(
          "the longest query and subject need {} MiB of GPU memory, and {} MiB can be used. "
          "Try --device cpu.",
          (least / mebibyte) + 1, usable / mebibyte)};
    }
    return {.batch_residues = std::min((usable - fixed) / per_residue, most_residues),
            .batch_subjects = subjects,
            .scores = scores,
            .cells = 30e10 * device_.multiprocessors};
  }

  void load(const Packed& subjects, const Scheme& scheme, const GroupSize& largest) override {
    const SwsearchBatch batch{view_of(subjects),
                              scheme.matrix.scores().data(),
                              static_cast<int>(scheme.matrix.size()),
                              scheme.gap_open,
                              scheme.gap_extend,
                              static_cast<int>(largest.queries),
                              largest.residues,
                              static_cast<int>(largest.longest)};
    if (const char* const message = library_->load(&batch)) {
      throw Error{fmt::format(
          "{}. If other programs share the GPU, try a smaller --batch-residues.", message)};
    }
    subject_count_ = subjects.size();
  }

  std::span<const int> score(const Packed& queries) override {
    const SwsearchSequences group = view_of(queries);
    const int* scores = nullptr;
    if (const char* const message = library_->score(&group, &scores)) {
      throw Error{fmt::format("on {}, {}.", name(), message)};
    }
    return {scores, queries.size() * subject_count_};
  }

 private:
  const SwsearchLibrary* library_;
  std::string kernel_;
  SwsearchDevice device_{};
  std::size_t subject_count_ = 0;
};

}  // namespace

std::unique_ptr<Engine> gpu_engine(const std::string& library, const std::string& kernel) {
  return std::make_unique<GpuEngine>(library, kernel);
}

}  // namespace swsearch
