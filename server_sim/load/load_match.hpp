// An endless series of real matches against a bot under load, with `random` in the other seats.
#pragma once

#include <optional>

#include "server_sim/match/remote_agent.hpp"

namespace ghost::sim {

/// The state that all LoadMatch objects of one load test share.
struct LoadContext {
  LoadContext(const Game& its_game, std::uint64_t its_seed);

  const Game* game;
  std::uint64_t seed;
  MatchMessages messages;
  std::vector<std::string> opponent_names;
  std::uint64_t matches = 0;
};

/// Between calls, it is always the bot's turn.
class LoadMatch {
 public:
  explicit LoadMatch(const Game& game) : loop_{game} {}

  void begin(LoadContext& context, Client& client);
  bool is_challenged() const { return loop_.referee().round().is_challenged(); }
  void ask(std::uint64_t id, Duration time) const {
    bot_->send(bot_->request(loop_.referee(), id, time));
  }
  /// Returns whether the reply is legal. With `challenge`, the next seat challenges a letter.
  bool take(const v1::Reply& reply, bool challenge = false);
  /// The bot forfeits the round.
  void time_out();

 private:
  struct Opponents final : LocalAgent {
    using LocalAgent::LocalAgent;
    std::optional<Reply> ask(const Referee& referee) override;

    bool challenges_next = false;
  };

  void begin_again_if_over();

  LoadContext* context_ = nullptr;
  MatchLoop loop_;
  std::optional<RemoteAgent> bot_;
  std::optional<Opponents> opponents_;
};

}  // namespace ghost::sim
