// Organizes a standing ladder: bots join and leave at any time, and hear how they are rated.
#pragma once

#include "server_sim/ladder/deal_runner.hpp"
#include "server_sim/ladder/rating_updater.hpp"
#include "server_sim/ladder/roster.hpp"
#include "server_sim/ladder/unrated_matches.hpp"
#include "server_sim/lobby/lobby.hpp"
#include "server_sim/tournament/stall_guard.hpp"

namespace ghost::sim {

/// The host's tasks refer to it, so the host must end them before the ladder is destroyed.
class Ladder final : public Organizer, MatchOwner {
 public:
  struct HouseBot {
    Client* client;
    std::string origin;
    std::string version;  // empty for the one that it logs in with
    std::string source;
  };

  /// The arguments that are passed by reference must outlive it.
  Ladder(LadderSettings settings, const Game& game, const WordList& words, LadderResults& results,
         net::Host& host, const cli::Log& log);

  Lobby& lobby() { return lobby_; }
  MatchRunner& matches() { return matches_; }
  const std::vector<proto::Standing>& standings() const { return ratings_.rows(); }
  /// The results as they were last rated. Null before the first fit.
  const std::shared_ptr<const RatedTally>& rated() const { return ratings_.latest(); }
  /// Whether a connected client plays as the entrant `client.id`.
  bool has_seated(const Client& client) const { return seated_[index(client.id)] == &client; }
  /// Whether a client is the seat of a person in a browser, which is no entrant.
  static bool is_visitor(const Client& client) { return client.plays_on_request; }
  const UnratedMatches& unrated_matches() const { return unrated_; }
  /// It is told of each match once that is stored.
  void watch(std::function<void(const MatchRecord&)> watcher) { watcher_ = std::move(watcher); }

  /// Play begins. On a new ladder, the first of the house bots, which are ready, is the anchor.
  /// The browser seats are among them. Throws Refused.
  void open(const std::vector<HouseBot>& house_bots, Time now);
  /// From now on, `find` says of each client that gets ready whether it is a further house bot.
  void await_house_bots(std::function<std::optional<HouseBot>(Client&)> find) {
    find_house_bot_ = std::move(find);
  }
  /// The house bot finishes its deals, and is then sent away.
  void retire(Client& client, Time now);
  bool is_open() const { return phase_ != Phase::waiting; }
  /// Stores every result, and each bot's last rating. The host's tasks must have ended.
  void close();

  const DictionaryProvider& admit(const v1::Hello& hello) override;
  void on_ready(Client& client, Time now) override;
  void on_leave(const Client& client) override;
  void on_absent(Client& client, Time now) override;
  bool on_reply(Client& client, const v1::Reply& reply, Time now) override {
    return has_seated(client) && matches_.take(client, reply, now);
  }
  bool on_answer(Client& /*client*/, const v1::CipherAnswer& /*answer*/, Time /*now*/) override {
    return false;
  }
  void on_idle(Time now) override;
  void on_time(Time now) override;
  Time next_wake() const override;
  bool finished() const override { return phase_ == Phase::over; }

 private:
  enum class Phase { waiting, playing, winding_down, over };

  /// What an entrant was last told of its standing.
  struct SentStanding {
    std::uint64_t matches = 0;
    Time quiet_until;
  };

  void on_match_over(const MatchRecord& match, std::span<Client* const> clients) override;

  void seat_arrivals(Time now);
  void seat_house_bot(const HouseBot& bot, Time now);
  void seat(Client& client, BotId bot, Time now);
  bool plays_as_announced(const Client& client) const;
  void unseat_if_done(Client& client, Time now);
  void on_stored(const MatchRecord& match, Time now);
  void send_standings(Time now);
  void advance_phase(Time now);
  void announce_end(Time now);

  LadderSettings settings_;
  LadderResults* results_;
  net::Host* host_;
  std::shared_ptr<const TournamentPlan> plan_;
  DictionaryProvider provider_;
  Lobby lobby_;
  /// By entrant: the client that plays as it, while that is ready or has deals in hand. The
  /// browser seats come last.
  std::vector<Client*> seated_;
  std::set<const Client*> house_bots_;
  std::vector<Client*> arrivals_;  // ready, and not yet seated
  Roster roster_;
  MatchRunner matches_;
  StallGuard stall_guard_;
  OpponentPicker picker_;
  DealRunner deals_;
  UnratedMatches unrated_;
  RatingUpdater ratings_;
  std::vector<SentStanding> sent_standings_;
  std::function<void(const MatchRecord&)> watcher_;
  std::function<std::optional<HouseBot>(Client&)> find_house_bot_;
  Phase phase_ = Phase::waiting;
  Time phase_deadline_ = net::never;
  Time next_standings_ = net::never;
};

}  // namespace ghost::sim
