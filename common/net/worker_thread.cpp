#include "common/net/worker_thread.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace ghost::net {

void WorkerThread::push(std::function<void()> work) {
  {
    const std::scoped_lock lock{mutex_};
    queue_.push_back(std::move(work));
  }
  arrived_.notify_one();
  if (!thread_.joinable())
    thread_ = std::jthread{[this](const std::stop_token& stop) { run(stop); }};
}

void WorkerThread::run(const std::stop_token& stop) {
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, gettid(), niceness);
  while (true) {
    std::unique_lock lock{mutex_};
    arrived_.wait(lock, stop, [this] { return !queue_.empty(); });
    if (stop.stop_requested()) return;
    const std::function<void()> work = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    work();
  }
}

}  // namespace ghost::net
