// Hands finished matches to the record file on a worker thread, so that no move waits for the disk.
#pragma once

#include <deque>
#include <memory>

#include "bot/record/record_file.hpp"
#include "bot/session/session_context.hpp"
#include "common/store/writer.hpp"

namespace ghost::bot {

/// While the disk fails, the bot plays on, and its matches wait here for the next try.
class RecordQueue {
 public:
  static constexpr std::chrono::seconds retry_time{10};
  /// Further matches are not recorded.
  static constexpr std::size_t max_bytes = std::size_t{64} << 20;

  /// Without a `file`, nothing is recorded.
  RecordQueue(SessionContext& context, RecordFile* file) : context_{&context}, file_{file} {}

  /// An empty record of a match of the current tournament, or null if nothing is recorded.
  std::unique_ptr<PlayedMatch> begin(const v1::MatchStart& message,
                                     const SharedHouseWords& house_words);
  void add(PlayedMatch match, Time now);

  Time next_wake() const { return is_storing_ || bytes_ == 0 ? net::never : next_store_; }
  void on_time(Time now);
  /// Stores the rest on this thread, once the workers have ended. Throws std::runtime_error if any
  /// match could not be stored.
  void close();

 private:
  void take_queued();
  void store();
  void on_stored(Time now);

  SessionContext* context_;
  RecordFile* file_;
  std::shared_ptr<const PlayedGame> game_;
  std::deque<PlayedMatch> queued_;
  std::size_t queued_bytes_ = 0;
  std::size_t bytes_ = 0;  // of all that are not stored yet
  std::uint64_t dropped_ = 0;
  Time next_store_{};
  bool is_storing_ = false;
  // While `is_storing_`, only the worker uses these.
  std::deque<PlayedMatch> taken_;
  std::string failure_;
};

}  // namespace ghost::bot
