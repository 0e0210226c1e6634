// Limits how many threads use something at once, such as the GPU or the cores.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

namespace warpbook {

class Semaphore {
 public:
  using Work = std::function<void()>;

  // Calls `work` once fewer than `limit` other threads are inside.
  void run_shared(int limit, const Work& work);

  // Calls `work` while no other thread is inside. Waiting for all to leave wastes time, so such
  // calls are gathered for up to 15 seconds and then run one after the other.
  // `around` is given the wait for its turn and the work. It is called when the gathering is over.
  void run_exclusive(const Work& work, const std::function<void(const Work&)>& around = {});

  // Calls `work` once at most `cap` threads are inside, and keeps it so. Calls may overlap if they
  // have the same cap.
  void run_capped(int cap, const Work& work);

 private:
  void work_and_update(const Work& work, const Work& update);

  std::mutex mutex_;
  std::condition_variable changed_;
  int users_ = 0;
  int exclusive_calls_ = 0;   // Waiting or running.
  bool is_reserved_ = false;  // For those calls, so no shared one may start.
  int capped_calls_ = 0;
  int cap_ = 0;
};

}  // namespace warpbook
