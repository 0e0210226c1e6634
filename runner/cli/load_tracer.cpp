// warpbook-learn has this file in place of judge/trace/tracer.cpp.
#include <dlfcn.h>

#include "cli/terminal.hpp"
#include "judge/trace/tracer.hpp"
#include "platform/error.hpp"

namespace warpbook::trace {
namespace {

constexpr const char* tracer_target = "runner/tracer.so";

const Tracer* load_tracer(const Setup& setup) {
  if (const auto problem = setup.make({tracer_target}, note)) {
    throw Error{"the trace stage does not build: " + *problem};
  }
  void* const module = ::dlopen((setup.build / tracer_target).c_str(), RTLD_NOW);
  if (module == nullptr) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps the error for each thread.
    throw Error{std::string{"the trace stage does not load: "} + ::dlerror()};
  }
  return static_cast<const Tracer*>(::dlsym(module, "warpbook_tracer"));
}

}  // namespace

bool is_tracer_built(const Setup& setup) { return fs::exists(setup.build / tracer_target); }

const Tracer& tracer(const Setup& setup) {
  static const Tracer* const loaded = load_tracer(setup);
  return *loaded;
}

}  // namespace warpbook::trace
