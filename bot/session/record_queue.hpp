// Hands finished matches to the record file on a worker thread, so that no move waits for the disk.
#pragma once

#include <deque>
#include <memory>

#include "bot/record/record_file.hpp"
#include "bot/session/session_context.hpp"
#include "common/store/batch_writer.hpp"

namespace ghost::bot {

/// While the disk fails, the bot plays on, and its matches wait here for the next try.
class RecordQueue {
 public:
  /// Further matches are not recorded.
  static constexpr std::size_t max_bytes = std::size_t{64} << 20;

  /// Without a `file`, nothing is recorded.
  RecordQueue(SessionContext& context, RecordFile* file);

  /// An empty record of a match of the current tournament, or null if nothing is recorded.
  std::unique_ptr<PlayedMatch> begin(const v1::MatchStart& message,
                                     const SharedHouseWords& house_words);
  void add(PlayedMatch match, Time now);

  Time next_wake() const { return writer_.next_wake(); }
  void on_time(Time now) { writer_.start_write(context_->host, now); }
  /// Stores the rest on this thread, once the workers have ended. Throws std::runtime_error if any
  /// match could not be stored.
  void close();

 private:
  struct Records {
    void add(PlayedMatch match);
    void clear() { *this = {}; }
    std::size_t bytes() const { return size; }

    std::deque<PlayedMatch> matches;
    std::size_t size = 0;
  };

  SessionContext* context_;
  RecordFile* file_;
  std::shared_ptr<const PlayedGame> game_;
  std::uint64_t added_ = 0;
  BatchWriter<Records> writer_;
};

}  // namespace ghost::bot
