// Plays strategies against each other in this process, for the tests and the strategy benchmark.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "engine/match/match_loop.hpp"
#include "engine/player/solved_game.hpp"
#include "engine/strategy/catalog.hpp"
#include "tests/engine/letter_policies.hpp"

namespace ghost::test {

/// How the first entrant did.
struct Totals {
  int matches = 0;
  int wins = 0;
  int rounds = 0;
  int rounds_lost = 0;

  double percent_won() const { return 100.0 * wins / matches; }
  double percent_lost() const { return 100.0 * rounds_lost / rounds; }
};

/// One table. Its entrants move on by a seat after each match, and each opening goes round once.
class Arena {
 public:
  /// `words` outlives the arena.
  Arena(const Rules& rules, const WordList& words, std::uint64_t seed = 1, HouseWords house = {})
      : words_{&words}, game_{rules, words, std::move(house)}, seed_{seed} {}

  const Game& game() const { return game_; }
  Strategy& strategy(int entrant) { return *entrants_[entrant].strategy; }
  void rename(int entrant, std::string name) { entrants_[entrant].name = std::move(name); }

  /// `knows` is the entrant's share of the referee's words.
  void add(std::unique_ptr<Strategy> strategy, double knows = 1) {
    add(std::move(strategy),
        knows < 1 ? solve_game(game_.rules(), *words_, {knows, mix(seed_, entrants_.size())})
                  : SolvedGame{game_.rules(), game_.dictionary()});
  }
  void add(std::unique_ptr<Strategy> strategy, SolvedGame game) {
    strategy->enter(game.rules, game.dictionary);
    entrants_.push_back(
        {std::move(strategy), std::move(game), "bot-" + std::to_string(entrants_.size())});
  }
  /// Gives every seat that is left to the same strategy.
  void fill(std::string_view strategy, double knows = 1) {
    while (std::ssize(entrants_) < game_.rules().players) add(make_strategy(strategy), knows);
  }
  const Dictionary& dictionary_of(int entrant) const { return *entrants_[entrant].game.dictionary; }

  Totals play(int matches) {
    return play(matches, [](const Referee& /*referee*/) {});
  }

  /// `inspect(referee)` sees each finished match.
  Totals play(int matches, const auto& inspect) {
    return play(matches, inspect, [](Agent& ours) -> Agent& { return ours; });
  }

  /// `wrap(agent)` returns the agent to seat in place of the first entrant's.
  Totals play(int matches, const auto& inspect, const auto& wrap) {
    Totals score;
    MatchLoop loop{game_};
    const Referee& referee = loop.referee();
    for (; score.matches < matches; ++score.matches, ++played_) {
      const Seat ours = our_seat();
      seat_everyone(ours);
      loop.reset(mix(seed_, played_ / entrants_.size()));
      for (const Seat seat : SeatSet::first(game_.rules().players)) {
        Agent& agent = table_[index(seat)];
        loop.seat(seat, seat == ours ? wrap(agent) : agent);
      }
      loop.advance();
      inspect(referee);
      if (referee.scoreboard().seats_in() == SeatSet{std::uint64_t{1} << index(ours)}) ++score.wins;
      for (const Verdict& verdict : referee.verdicts()) {
        if (verdict.round.seats.contains(ours)) ++score.rounds;
        if (verdict.loser == ours) ++score.rounds_lost;
      }
      if (std::ranges::any_of(table_, &LocalAgent::player_failed)) {
        throw std::logic_error{"a strategy threw or broke a rule"};
      }
    }
    return score;
  }

  /// The first entrant's seat in the match being played.
  Seat our_seat() const { return static_cast<Seat>(played_ % entrants_.size()); }

 private:
  struct Entrant {
    std::unique_ptr<Strategy> strategy;
    SolvedGame game;
    std::string name;
  };

  void seat_everyone(Seat ours) {
    const int players = game_.rules().players;
    const auto entrant_in = [&](Seat seat) -> Entrant& {
      return entrants_[(index(seat) + players - index(ours)) % players];
    };
    table_.clear();
    names_.clear();
    for (const Seat seat : SeatSet::first(players)) names_.push_back(entrant_in(seat).name);
    for (const Seat seat : SeatSet::first(players)) {
      const auto& [strategy, game, name] = entrant_in(seat);
      finish_tasks(*strategy);
      table_.emplace_back(
          *strategy, MatchSetup{game.rules, *game.dictionary, game_.house_words(), names_, seat,
                                mix(mix(~seed_, played_), index(seat))});
    }
  }

  const WordList* words_;
  Game game_;
  std::uint64_t seed_;
  std::uint64_t played_ = 0;
  std::vector<Entrant> entrants_;
  std::vector<std::string_view> names_;
  std::vector<LocalAgent> table_;
};

}  // namespace ghost::test
