#include "server_sim/load/load_match.hpp"

#include <boost/container/static_vector.hpp>

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::sim {

LoadContext::LoadContext(const Game& its_game, std::uint64_t its_seed)
    : game{&its_game}, seed{its_seed}, messages{its_game} {
  for (const Seat seat : SeatSet::first(game->rules().players)) {
    opponent_names.push_back("sparring-" + std::to_string(index(seat)));
  }
}

void LoadMatch::begin(LoadContext& context, Client& client) {
  static BaselineStrategy strategy{Baseline::random};
  context_ = &context;
  const Game& game = *context.game;
  do {
    const std::uint64_t id = ++context.matches;
    const auto seat = static_cast<Seat>(id % game.rules().players);
    boost::container::static_vector<std::string_view, max_players> by_seat{
        context.opponent_names.begin(), context.opponent_names.end()};
    by_seat[index(seat)] = client.name;
    const std::span names{by_seat.data(), by_seat.size()};

    Random seeds{mix(context.seed, id)};
    loop_.reset(seeds.next());
    loop_.seat(seat, bot_.emplace(context.messages, client, id));
    loop_.fill_empty_seats(
        opponents_.emplace(strategy, MatchSetup{game.rules(), *game.dictionary(),
                                                game.house_words(), names, seat, seeds.next()}));
    bot_->announce(loop_.referee(), names, seat, seeds.next());
    loop_.advance();
  } while (loop_.referee().finished());
}

bool LoadMatch::take(const v1::Reply& reply, bool challenge) {
  opponents_->challenges_next = challenge;
  const bool is_legal = take_reply(loop_, reply);
  opponents_->challenges_next = false;
  begin_again_if_over();
  return is_legal;
}

void LoadMatch::time_out() {
  loop_.time_out();
  begin_again_if_over();
}

void LoadMatch::begin_again_if_over() {
  if (loop_.referee().finished()) begin(*context_, bot_->client());
}

std::optional<Reply> LoadMatch::Opponents::ask(const Referee& referee) {
  const bool challenges = std::exchange(challenges_next, false) &&
                          referee.round().allows(Move::challenge(), referee.rules());
  return challenges ? Move::challenge() : LocalAgent::ask(referee);
}

}  // namespace ghost::sim
