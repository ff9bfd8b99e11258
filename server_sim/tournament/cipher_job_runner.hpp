// Takes each bot through the tournament's cipher jobs, one at a time.
#pragma once

#include <set>
#include <vector>

#include "server_sim/cipher/job_set.hpp"
#include "server_sim/tournament/context.hpp"

namespace ghost::sim {

class CipherJobRunner {
 public:
  CipherJobRunner(TournamentContext& context, const CipherJobSet& jobs);

  /// No job is sent before this.
  void open(Time now);
  /// A bot is back, or is gone.
  void attend_to(BotId bot, Time now);
  /// Returns false if the answer is not to the client's open job.
  bool take(const Client& client, const v1::CipherAnswer& answer, Time now);

  void on_time(Time now);
  Time next_wake() const { return deadlines_.empty() ? net::never : deadlines_.begin()->first; }
  bool finished() const { return is_open_ && unfinished_ == 0; }

 private:
  struct BotProgress {
    int job = 0;
    /// Of the job that is open. It stands through a reconnection, or dropping out would buy time.
    Time deadline = net::never;
  };

  void close_job(BotId bot, CipherOutcome outcome, cipher::Answer answer, Time now);
  void move_on(BotProgress& progress);

  TournamentContext* context_;
  const CipherJobSet* jobs_;
  std::vector<BotProgress> progress_;
  std::set<std::pair<Time, BotId>> deadlines_;
  std::size_t unfinished_;
  bool is_open_ = false;
};

}  // namespace ghost::sim
