// The bot's queue of cipher jobs, which are solved off the I/O thread.
#pragma once

#include <list>
#include <memory>

#include "bot/session/session_context.hpp"
#include "engine/words/word_list.hpp"
#include "proto/ghost.pb.h"

namespace ghost::bot {

class CipherJobQueue {
 public:
  /// The limit on jobs that are waiting or being solved. Further jobs are refused.
  static constexpr std::size_t max_jobs = 16;

  explicit CipherJobQueue(SessionContext& context) : context_{&context} {}

  /// `dictionary` is the one that the job names, or null if the bot does not have it.
  void take(const v1::CipherJob& message, std::shared_ptr<const WordList> dictionary, Time now);
  /// Stops all jobs, and answers none.
  void cancel();

  /// Answers "unknown" for the jobs whose time is up, and stops them.
  void on_time(Time now);
  Time next_wake() const;

 private:
  struct Job;
  struct Index;

  void send(std::uint64_t id, v1::CipherAnswer answer);

  SessionContext* context_;
  std::list<std::shared_ptr<Job>> jobs_;
  std::shared_ptr<Index> dictionary_index_;
};

}  // namespace ghost::bot
