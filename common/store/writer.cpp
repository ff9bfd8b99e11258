#include "common/store/writer.hpp"

namespace ghost {

void DatabaseWriter::fail(const std::string& cause) {
  throw std::runtime_error{"cannot store results in " + cause +
                           "; what was stored is safe, so make room and add --resume"};
}

void DatabaseWriter::keep_pace() {
  constexpr std::size_t max_backlog_bytes = std::size_t{4} << 20;
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [&] { return queued_.bytes() < max_backlog_bytes || !failure_.empty(); });
}

void DatabaseWriter::close() {
  thread_ = {};  // requests a stop, and joins
  if (!failure_.empty()) fail(failure_);
}

void DatabaseWriter::work(const std::stop_token& stop) {
  try {
    Batch batch{database_->plan().rules};
    for (bool is_last = false; !is_last; batch.clear()) {
      const auto due = std::chrono::steady_clock::now() + batch_time;
      {
        const std::scoped_lock lock{mutex_};
        std::swap(batch, queued_);
        is_last = stop.stop_requested();
      }
      changed_.notify_all();
      if (batch.bytes() > 0) database_->append(batch);
      std::unique_lock lock{mutex_};
      changed_.wait_until(lock, stop, due, [] { return false; });
    }
    database_->stop_writing();
  } catch (const std::exception& error) {
    const std::scoped_lock lock{mutex_};
    failure_ = error.what();
    changed_.notify_all();
  }
}

}  // namespace ghost
