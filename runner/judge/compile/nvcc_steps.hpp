// Compiles a .cu file by running the steps that `nvcc --dryrun` lists. nvcc would run them one
// after the other, all of them for every build, and with no way to rewrite the PTX in between.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <mutex>

#include "judge/compile/workspace.hpp"

namespace warpbook {

using Rewrite = std::function<std::string(const std::string&)>;

// One way to compile one file.
struct CudaJob {
  std::string source;
  std::string flavour;     // The workspace's folder that gets the object, the PTX and SOURCE.d.
  Strings nvcc;            // With the options that change the host code as well.
  Strings device_options;  // These must not, so that jobs that differ in them share that code.
  Strings host_options{};  // For the host compiler alone.
  Rewrite rewrite{};       // For each PTX file, if any is wanted.
};

// nvcc splits a file into halves: the host code, and the PTX for each architecture. They are most
// of its work. Here they are made side by side, and once for all the jobs that need them.
// Safe to use from several threads.
class NvccSteps {
 public:
  NvccSteps(const Machine& machine, const Workspace& workspace);
  ~NvccSteps();
  NvccSteps(const NvccSteps&) = delete;
  NvccSteps(NvccSteps&&) = delete;
  NvccSteps& operator=(const NvccSteps&) = delete;
  NvccSteps& operator=(NvccSteps&&) = delete;

  // What `nvcc --dryrun` prints.
  Finished list(const CudaJob& job);

  // Each gives what the tools printed, up to the first that failed.
  Finished make_ptx(const CudaJob& job);
  Finished make_object(const CudaJob& job);

 private:
  struct Half;
  struct Recipe;

  static Recipe read_recipe(const std::string& listing);
  Finished once(const std::string& key, const std::function<Finished()>& work);
  Finished run(const std::string& script, const Environment& variables, const std::string& folder,
               const std::vector<Path>& readable = {});
  Finished make_half(const Half& half, const std::string& source, const Environment& variables);
  Finished gather(const CudaJob& job, const Recipe& recipe, const std::string& folder);
  Finished compile_host(const CudaJob& job, const std::string& step, const Environment& variables,
                        const std::string& folder);

  const Machine* machine_;
  const Workspace* workspace_;
  std::mutex mutex_;
  std::map<std::string, std::shared_future<Finished>> made_;
};

}  // namespace warpbook
