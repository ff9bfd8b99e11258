// Takes each bot through the tournament's cipher jobs, one at a time.
#pragma once

#include <set>
#include <vector>

#include "server_sim/cipher/job_book.hpp"
#include "server_sim/tournament/field.hpp"

namespace ghost::sim {

class CipherExam {
 public:
  CipherExam(Field& field, const JobBook& jobs);

  /// No job is sent before this.
  void open(Time now);
  /// A bot is back, or is gone.
  void attend_to(BotId bot, Time now);
  /// Returns false if the answer is not to the guest's open job.
  bool take(const Guest& guest, const v1::CipherAnswer& answer, Time now);

  void on_time(Time now);
  Time next_wake() const { return deadlines_.empty() ? proto::never : deadlines_.begin()->first; }
  bool finished() const { return is_open_ && unfinished_ == 0; }

 private:
  struct Candidate {
    int job = 0;
    /// Of the job that is open. It stands through a reconnection, or dropping out would buy time.
    Time deadline = proto::never;
  };

  void close_job(BotId bot, CipherOutcome outcome, cipher::Answer answer, Time now);
  void move_on(Candidate& candidate);

  Field* field_;
  const JobBook* jobs_;
  std::vector<Candidate> candidates_;
  std::set<std::pair<Time, BotId>> deadlines_;
  std::size_t unfinished_;
  bool is_open_ = false;
};

}  // namespace ghost::sim
