// Checks a bot point by point against the protocol, by logging it in and giving it positions.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server_sim/check/scripted_connection.hpp"
#include "server_sim/lobby/authenticator.hpp"
#include "server_sim/match/remote_agent.hpp"

namespace ghost::sim {

/// A match with the bot in one seat. The other seats have no agent, and the check plays them.
struct CheckMatch {
  std::uint64_t id;
  MatchLoop loop;
  Seat seat{};  // the bot's
  std::unique_ptr<RemoteAgent> bot;
  std::uint64_t request = 0;
};

/// Each step throws CheckFailure.
class Checker {
 public:
  Checker(ScriptedConnection& connection, Authenticator authenticator, Duration move_time);

  ScriptedConnection& connection() { return *connection_; }
  Duration move_time() const { return move_time_; }
  const WordList& words() const { return tournament_->words; }
  const Game& game() const { return tournament_->game; }
  const v1::Hello& hello() const { return hello_; }
  /// Whether the bot may be sent a request while another is open.
  bool takes_concurrent_requests() const;
  bool is_ready() const { return is_ready_ && connection_->is_connected(); }

  /// Takes a new connection's Hello, and welcomes it if it has the features for the tournament,
  /// which must have been chosen.
  void greet();
  /// Sets the tournament that `enter` starts. Matches of the previous one become invalid.
  void choose_tournament(const Rules& rules, WordList words, HouseWords house_words = {});
  /// The dictionary is small, so by default a bot has five move times to get ready.
  void enter();
  void set_start_time(Duration time) { start_time_ = time; }
  /// Enters as a real server does, for a dictionary of any size and either disclosure.
  void enter_within(Duration time);

  /// Starts a match in which the sequence is already `played`, and it is the bot's turn.
  /// With `challenged`, the bot played the last of them and is asked for its word.
  CheckMatch start(std::string_view played, bool challenged = false);
  /// Puts the bot in `match.seat`, without telling it yet.
  void seat_bot(CheckMatch& match);
  void announce(const CheckMatch& match);
  /// The match's next request, which is not yet sent.
  v1::ServerMessage request(CheckMatch& match);
  /// Checks that `reply` is to the match's request and is legal, and plays it.
  void judge(CheckMatch& match, const v1::Reply& reply) const;
  v1::Reply await_reply() { return connection_->await(v1::BotMessage::kReply, move_time_).reply(); }
  /// Sends the request, waits for the reply and judges it.
  v1::Reply ask(CheckMatch& match);
  /// Plays the match to its end, with `random` in the other seats.
  void play_out(CheckMatch& match);

 private:
  struct CheckTournament {
    CheckTournament(const Rules& rules, WordList list, HouseWords house_words, Duration move_time)
        : words{std::move(list)},
          game{rules, words, std::move(house_words)},
          provider{rules, words, move_time},
          messages{game} {}

    WordList words;
    Game game;
    DictionaryProvider provider;
    MatchMessages messages;
  };

  std::vector<std::string_view> names(Seat seat) const;

  ScriptedConnection* connection_;
  Authenticator authenticator_;
  Duration move_time_;
  Duration start_time_ = 5 * move_time_;
  std::unique_ptr<CheckTournament> tournament_;
  v1::Hello hello_;
  bool is_ready_ = false;
  // Ids start above 32 bits, to catch a bot that truncates them.
  std::uint64_t next_id_ = std::uint64_t{1} << 40;
};

/// A sentence on what the bot sent in `round`, and what it should have sent.
std::string explain_illegal(const Round& round, const Rules& rules, const v1::Reply& reply);

/// `advice` marks behaviour that the protocol allows, but that makes a bot lose rounds.
enum class CheckResult { ok, advice, failed, skipped };

struct Finding {
  std::string_view key;
  std::string_view claim;
  CheckResult result{};
  std::string detail;
};

/// The bot has connected. Of `rules`, only the variant and the alphabet count. `report` is called
/// for each point, in order.
void check_bot(Checker& checker, const Rules& rules,
               const std::function<void(const Finding&)>& report);

}  // namespace ghost::sim
