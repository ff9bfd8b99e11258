// Takes records without waiting for the disk, and stores them in batches on a thread of its own.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "common/store/database.hpp"

namespace ghost {

/// Once a batch has failed nothing more is stored, and every call throws std::runtime_error.
class DatabaseWriter {
 public:
  /// Killing the process loses about this much play, which a resumed tournament repeats.
  static constexpr std::chrono::milliseconds batch_time{50};
  static constexpr std::size_t max_queued_bytes = std::size_t{128} << 20;

  /// Only this may use `database` until it is closed.
  explicit DatabaseWriter(const Database& database) : database_{&database} {}

  void add(const auto& record) {
    const std::scoped_lock lock{mutex_};
    if (queued_.bytes() > max_queued_bytes) fail(database_->path() + ": the disk cannot keep up");
    if (!failure_.empty()) fail(failure_);
    queued_.add(record);
  }
  /// Blocks while more than a few megabytes are queued.
  void keep_pace();
  /// Stores what is queued.
  void close();

 private:
  [[noreturn]] static void fail(const std::string& cause);
  void work(const std::stop_token& stop);

  const Database* database_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  Batch queued_{database_->plan().rules};
  std::string failure_;
  std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace ghost
