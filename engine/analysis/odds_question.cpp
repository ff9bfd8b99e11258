#include "engine/analysis/odds_question.hpp"

namespace ghost {

Strategy* OddsQuestion::strategy(Seat seat) const {
  if (seat == mover() || opponents.empty()) return nullptr;
  const int behind = (index(seat) - index(mover()) + players()) % players();
  return opponents[(behind - 1) % opponents.size()];
}

MatchSetup OddsQuestion::setup(Seat seat, std::uint64_t seed) const {
  static constexpr std::array<std::string_view, max_players> no_names{};
  return {game->rules(),
          *game->dictionary(),
          game->house_words(),
          std::span{no_names}.first(players()),
          seat,
          seed};
}

std::vector<Move> OddsQuestion::moves_so_far() const {
  std::vector<Move> moves;
  for (Sequence made; made != sequence; moves.back().apply(made)) {
    moves.push_back(game->rules().variant.move_adding(made, sequence[made.size()]));
  }
  return moves;
}

}  // namespace ghost
