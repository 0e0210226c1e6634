#include "machine/semaphore.hpp"

#include <chrono>

namespace warpbook {

// Calls `work`, and then `update` under the lock, also if `work` throws.
void Semaphore::work_and_update(const Work& work, const Work& update) {
  const auto finish = [&] {
    const std::scoped_lock lock{mutex_};
    update();
    changed_.notify_all();
  };
  try {
    work();
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

void Semaphore::run_shared(int limit, const Work& work) {
  {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] {
      return !is_reserved_ && users_ < limit && (capped_calls_ == 0 || users_ < cap_);
    });
    ++users_;
  }
  work_and_update(work, [&] { --users_; });
}

void Semaphore::run_exclusive(const Work& work, const std::function<void(const Work&)>& around) {
  constexpr std::chrono::seconds patience{15};
  {
    std::unique_lock lock{mutex_};
    ++exclusive_calls_;
    changed_.wait_for(lock, patience, [&] { return users_ == 0 || is_reserved_; });
    is_reserved_ = true;
    changed_.notify_all();
  }
  const Work take_turn = [&] {
    {
      std::unique_lock lock{mutex_};
      changed_.wait(lock, [&] { return users_ == 0; });
      ++users_;
    }
    work_and_update(work, [&] { --users_; });
  };
  work_and_update([&] { around ? around(take_turn) : take_turn(); },
                  [&] { is_reserved_ = --exclusive_calls_ > 0; });
}

void Semaphore::run_capped(int cap, const Work& work) {
  {
    std::unique_lock lock{mutex_};
    ++capped_calls_;
    cap_ = cap;
    changed_.wait(lock, [&] { return users_ <= cap; });
  }
  work_and_update(work, [&] { --capped_calls_; });
}

}  // namespace warpbook
