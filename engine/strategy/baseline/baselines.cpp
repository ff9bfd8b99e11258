#include "engine/strategy/baseline/baselines.hpp"

#include <stdexcept>

#include "engine/contest/contest_letter.hpp"

namespace ghost {

LetterSet random_letters(const MatchTrie& words, Cursor at) {
  const LetterSet onward = words.letters(at);
  if (onward.empty()) return words.alphabet().letters();
  const LetterSet unfinished = onward - words.finishing_letters(at);
  return unfinished.empty() ? onward : unfinished;
}

LetterSet contest_letters(const MatchTrie& words, Cursor at) {
  const LetterSet bluffs = words.alphabet().letters() - words.letters(at);
  const char bluff = bluffs.empty() ? letter_at(0) : bluffs.front();
  return LetterSet::only(
      contest_letter(words, at, words.players(), Preference::guaranteed).value_or(bluff));
}

LetterSet minimax_letters(const MatchTrie& words, Cursor at) {
  const LetterSet safe = words.safe_letters(at);
  return safe.empty() ? random_letters(words, at) : safe;
}

MovePolicy moves_of(LetterPolicy letters) {
  const auto* const found = std::ranges::find(baselines, letters, &NamedPolicy::letters);
  return found != baselines.end() ? found->moves : nullptr;
}

Move BaselinePlayer::move(const MatchView& view) {
  if (!view.rules().variant.only_appends()) [[unlikely]] {
    if (moves_ == nullptr) throw std::logic_error{"a baseline was given a game that it refuses"};
    return baseline_move(view, moves_);
  }
  const MatchTrie& words = view.words();
  if (view.round().can_challenge() && deserves_challenge(words, words.cursor())) {
    return Move::challenge();
  }
  return Move::add(view.random().pick(letters_(words, words.cursor())));
}

std::vector<MoveChance> BaselinePlayer::move_chances(const MatchView& view) const {
  const MatchTrie& words = view.words();
  std::vector<Move> moves;
  if (!view.rules().variant.only_appends()) {
    moves = baseline_choices(view, moves_);
  } else if (view.round().can_challenge() && deserves_challenge(words, words.cursor())) {
    moves = {Move::challenge()};
  } else {
    for (const char letter : letters_(words, words.cursor())) moves.push_back(Move::add(letter));
  }
  std::vector<MoveChance> chances;
  chances.reserve(moves.size());
  for (const Move move : moves) chances.push_back({move, 1 / static_cast<double>(moves.size())});
  return chances;
}

std::unique_ptr<Player> BaselineStrategy::join(const MatchSetup& /*setup*/, MatchView& view) {
  view.solver().graph();  // a host that did not prepare the game would search at every move
  return std::make_unique<BaselinePlayer>(letters_, moves_);
}

}  // namespace ghost
