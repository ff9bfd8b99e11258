#include <deque>

#include "engine/api/game_state.hpp"
#include "engine/match/match_loop.hpp"
#include "engine/strategy/catalog.hpp"
#include "engine/text/strings.hpp"

namespace ghost::api {

struct Bot::State {
  Game game;
  std::string name;
  std::unique_ptr<Strategy> strategy;
};

std::vector<std::string> Bot::strategies() {
  const std::vector<std::string_view> names = strategy_names();
  return {names.begin(), names.end()};
}

Bot::Bot(const Game& game, std::string_view strategy, std::string_view name)
    : state_{std::make_shared<State>(
          State{game, std::string{name.empty() ? strategy : name}, make_strategy(strategy)})} {
  if (!state_->strategy) throw InputError{quote(strategy) + " is not one of Bot::strategies()"};
  check_plays(strategy, game.state_->game.rules());
  state_->strategy->enter(game.state_->game.rules(), game.state_->game.dictionary());
}

struct Match::State {
  Game game;
  MatchLoop loop;
  std::vector<Bot> bots;  // kept alive for their agents
  std::deque<LocalAgent> agents;

  const ghost::Rules& rules() const { return loop.referee().rules(); }

  Seat seat(int number) const {
    check_range("seat", number, 0, rules().players - 1);
    return static_cast<Seat>(number);
  }

  void take(const Reply& reply) {
    if (loop.referee().finished()) throw InputError{"the match is finished"};
    loop.take(reply);
  }
};

Match::Match(const Game& game, const std::vector<const Bot*>& seats, std::uint64_t seed)
    : state_{std::make_unique<State>(State{game, MatchLoop{game.state_->game}})} {
  const ghost::Game& shared = game.state_->game;
  if (std::ssize(seats) != shared.rules().players) throw InputError{"give a seat for each player"};
  std::vector<std::string_view> names;
  for (const Bot* bot : seats) {
    if (bot != nullptr && bot->state_->game.state_ != game.state_) {
      throw InputError{quote(bot->state_->name) + " was made for another game"};
    }
    names.push_back(bot != nullptr ? std::string_view{bot->state_->name} : "caller");
  }
  state_->loop.reset(seed);
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    if (seats[seat] == nullptr) continue;
    Strategy& strategy = *state_->bots.emplace_back(*seats[seat]).state_->strategy;
    finish_tasks(strategy);
    const MatchSetup setup{shared.rules(), *shared.dictionary(),    shared.house_words(),
                           names,          static_cast<Seat>(seat), mix(scramble(seed), seat)};
    state_->loop.seat(setup.seat, state_->agents.emplace_back(strategy, setup));
  }
  state_->loop.advance();
}

Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

bool Match::finished() const {
  return state_->loop.referee().finished();
}

int Match::rounds_played() const {
  return state_->loop.referee().scoreboard().rounds_played();
}

int Match::lives(int seat) const {
  return state_->loop.referee().scoreboard().lives(state_->seat(seat));
}

int Match::place(int seat) const {
  return state_->loop.referee().scoreboard().place(state_->seat(seat));
}

int Match::asked() const {
  return index(state_->loop.referee().asked());
}

bool Match::is_challenged() const {
  return state_->loop.referee().question() == Question::word;
}

std::string Match::sequence() const {
  return state_->rules().alphabet.decode(state_->loop.referee().round().sequence);
}

void Match::add(char letter) {
  play({&letter, 1});
}

void Match::play(std::string_view move) {
  const ghost::Rules& rules = state_->rules();
  state_->take(move_reply(rules.alphabet.encode(move), state_->loop.referee().round(), rules));
}

void Match::challenge() {
  state_->take(Move::challenge());
}

void Match::name_word(std::string_view word) {
  state_->take(word_reply(state_->rules().alphabet.encode(word)));
}

}  // namespace ghost::api
