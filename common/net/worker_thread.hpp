// A thread that does work in order, and yields the processor to the thread that answers moves.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace ghost::net {

/// Its destructor waits for the work in hand, and drops what is still queued.
class WorkerThread {
 public:
  void push(std::function<void()> work);

 private:
  void run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<std::function<void()>> queue_;
  std::jthread thread_;
};

}  // namespace ghost::net
