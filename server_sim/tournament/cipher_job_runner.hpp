// Takes each bot through the tournament's cipher jobs, one at a time.
#pragma once

#include <set>
#include <vector>

#include "server_sim/cipher/job_set.hpp"
#include "server_sim/tournament/match_runner.hpp"

namespace ghost::sim {

class CipherJobRunner {
 public:
  /// `matches` knows the bots, and which of them are there.
  CipherJobRunner(const TournamentPlan& plan, const CipherJobSet& jobs, const MatchRunner& matches,
                  Recorder& recorder);

  /// No job is sent before this.
  void open(Time now);
  /// Sends or skips the bot's next job. Call when the bot reconnects or is given up on.
  void attend_to(BotId bot, Time now);
  /// Returns false if the answer is not to the client's open job.
  bool take(const Client& client, const v1::CipherAnswer& answer, Time now);

  void on_time(Time now);
  Time next_wake() const { return deadlines_.empty() ? net::never : deadlines_.begin()->first; }
  bool finished() const { return is_open_ && unfinished_ == 0; }

 private:
  struct BotProgress {
    int job = 0;
    /// The open job's deadline. A reconnection keeps it, so that a bot cannot gain time that way.
    Time deadline = net::never;
  };

  void close_job(BotId bot, CipherOutcome outcome, cipher::Answer answer, Time now);
  void next_job(BotProgress& progress);

  const TournamentPlan* plan_;
  const CipherJobSet* jobs_;
  const MatchRunner* matches_;
  Recorder* recorder_;
  std::vector<BotProgress> progress_;
  std::set<std::pair<Time, BotId>> deadlines_;
  std::size_t unfinished_;
  bool is_open_ = false;
};

}  // namespace ghost::sim
