// A tournament among the lobby's guests: its matches and its cipher jobs, from first to last.
#pragma once

#include "cli/log.hpp"
#include "server_sim/lobby/activity.hpp"
#include "server_sim/tournament/cipher_exam.hpp"
#include "server_sim/tournament/hall.hpp"
#include "server_sim/tournament/matchmaker.hpp"

namespace ghost::sim {

/// How a tournament is run. None of it changes the results of bots that answer in time.
struct Conduct {
  std::size_t concurrency = 16;
  Patience patience;
};

class Tournament final : public Activity {
 public:
  /// All that it is given must outlive it.
  Tournament(const Plan& plan, const Game& game, const JobBook& jobs, Conduct conduct,
             std::span<Guest* const> guests, Recorder& recorder, const cli::Log& log);

  void on_ready(Guest& guest, Time now) override;
  void on_absent(Guest& guest, Time now) override { field_.attendance.depart(guest.id, now); }
  bool on_reply(Guest& guest, const v1::Reply& reply, Time now) override {
    return hall_.take(guest, reply, now);
  }
  bool on_answer(Guest& guest, const v1::CipherAnswer& answer, Time now) override {
    return exam_.take(guest, answer, now);
  }
  void on_lull(Time now) override;
  void on_time(Time now) override;
  Time next_wake() const override;
  bool finished() const override { return matches_are_over() && exam_.finished(); }

  /// Stops waiting for a bot, if it is away.
  void give_up_on(BotId bot, Time now);
  const Hall& hall() const { return hall_; }

 private:
  bool matches_are_over() const { return matchmaker_.exhausted() && hall_.size() == 0; }
  Time next_deadline() const;

  const cli::Log* log_;
  std::size_t concurrency_;
  Field field_;
  Matchmaker matchmaker_;
  Hall hall_;
  CipherExam exam_;
  bool has_more_to_start_ = false;
  Time catching_up_until_;
};

}  // namespace ghost::sim
