// Takes records without waiting for the disk, and has them stored a batch at a time.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "common/net/link.hpp"

namespace ghost {

/// Killing a process loses about this much play, unless its writer has no pause.
inline constexpr std::chrono::milliseconds time_between_writes{50};

/// What is added during one write goes into the next, so a slow disk gets larger transactions.
/// `Records` has `add`, `clear` and `bytes`. The writer has no thread: its owner runs each write.
template <class Records>
class BatchWriter {
 public:
  /// How long after a failure the same batch is tried again.
  static constexpr std::chrono::seconds retry_time{10};
  static constexpr std::chrono::seconds merge_delay{1};

  struct Handlers {
    /// On the thread that runs the write. The others are called as its end is handled.
    std::function<void(Records&)> store;
    /// It throws, unless the batch is to be tried again.
    std::function<void(const std::string& cause, net::Time)> on_failure;
    std::function<void(const Records&, net::Time)> on_stored = [](const Records&, net::Time) {};
    /// On the writing thread, a second after a write, and again until it returns true.
    std::function<bool()> merge_log = [] { return true; };
  };

  BatchWriter(const Records& empty, Handlers handlers, net::Duration pause = time_between_writes)
      : queued_{empty}, taken_{empty}, handlers_{std::move(handlers)}, pause_{pause} {}
  BatchWriter(const BatchWriter&) = delete;
  BatchWriter& operator=(const BatchWriter&) = delete;

  void add(auto&& record) { queued_.add(std::forward<decltype(record)>(record)); }
  /// The memory used by all that is not stored yet.
  std::size_t backlog() const { return queued_.bytes() + taken_bytes_; }

  net::Time next_wake() const {
    return is_writing_ ? net::never
                       : std::min(next_merge_, backlog() == 0 ? net::never : next_write_);
  }
  /// The next write, if it is due.
  std::optional<net::Task> take_write(net::Time now) {
    if (now < next_wake()) return std::nullopt;
    if (now >= next_merge_) return take_merge();
    if (taken_bytes_ == 0) take_queued();
    is_writing_ = true;
    next_write_ = now + pause_;
    return net::Task{[this] { write(); }, [this](net::Time end) { end_write(end); }};
  }
  /// Gives that to the host's worker, which must have ended before the writer is destroyed.
  void start_write(net::Host& host, net::Time now) {
    if (auto task = take_write(now)) host.start(net::Worker::storing, std::move(*task));
  }

  /// Stores the rest on this thread, once no other is writing. Throws what `store` throws.
  void flush(net::Time now = {}) {
    while (backlog() > 0) {
      if (taken_bytes_ == 0) take_queued();
      if (!is_stored_) handlers_.store(taken_);
      is_stored_ = true;
      end_write(now);
    }
  }

 private:
  net::Task take_merge() {
    is_writing_ = true;
    return {[this] { is_merged_ = handlers_.merge_log(); },
            [this](net::Time end) {
              is_writing_ = false;
              next_merge_ = is_merged_ ? net::never : end + merge_delay;
            }};
  }

  void take_queued() {
    std::swap(queued_, taken_);
    taken_bytes_ = taken_.bytes();
  }

  void write() try {
    handlers_.store(taken_);
    is_stored_ = true;
  } catch (const std::exception& error) {
    failure_ = error.what();
  }

  void end_write(net::Time now) {
    is_writing_ = false;
    if (!std::exchange(is_stored_, false)) {
      next_write_ = now + retry_time;
      return handlers_.on_failure(failure_, now);
    }
    next_merge_ = std::min(next_merge_, now + merge_delay);
    handlers_.on_stored(taken_, now);
    taken_.clear();
    taken_bytes_ = 0;
  }

  Records queued_;
  // During a write, only its thread uses these four.
  bool is_merged_ = false;
  Records taken_;
  bool is_stored_ = false;
  std::string failure_;

  std::size_t taken_bytes_ = 0;
  bool is_writing_ = false;
  Handlers handlers_;
  net::Duration pause_;
  net::Time next_write_;
  net::Time next_merge_ = net::never;
};

}  // namespace ghost
