#include "engine/strategy/champion/tables/no_repeats_solver.hpp"

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::champion {
namespace {

constexpr int never = 255;

std::uint8_t capped(int bans) {
  return static_cast<std::uint8_t>(std::min(bans, never));
}

int doomed_turn(const MatchTrie& words, Cursor at) {
  return words.doomed(at).contains(0) ? 0 : 1;
}

}  // namespace

NoRepeatsSolver::NoRepeatsSolver(const Dictionary& dictionary) {
  const MatchTrie words{dictionary};
  costs_ = dictionary.fold<Cost>([&](NodeId node, int length, auto children) {
    return solve(words, {node, length},
                 [&](char letter) { return children[dictionary.letters(node).rank(letter)]; });
  });
}

NoRepeatsSolver::Cost NoRepeatsSolver::solve(const MatchTrie& words, Cursor at,
                                             const auto& cost_after) {
  const int loser = doomed_turn(words, at);
  int cheapest = never;   // to turn one letter
  int to_spoil = 0;       // to turn or erase every letter
  int surcharge = never;  // to turn one of them rather than erase it
  int to_erase = 0;
  for (const char letter : words.letters(at)) {
    const Cost after = cost_after(letter);
    const int to_turn = doomed_turn(words, words.step(at, letter)) == loser ? after.to_turn : 0;
    const int spoiled = std::min<int>(to_turn, after.to_erase);
    cheapest = std::min(cheapest, to_turn);
    to_spoil += spoiled;
    surcharge = std::min(surcharge, to_turn == never ? never : to_turn - spoiled);
    to_erase += after.to_erase;
  }
  const int itself = words.is_word(at) ? 1 : 0;
  const int onward = at.length % 2 == loser ? cheapest : to_spoil + surcharge;
  return {capped(itself + onward), capped(itself + to_erase)};
}

NoRepeatsSolver::Cost NoRepeatsSolver::cost(const MatchTrie& words, Cursor at) const {
  if (!words.is_changed(at)) return costs_[at.node];
  return solve(words, at, [&](char letter) { return cost(words, words.step(at, letter)); });
}

int NoRepeatsSolver::interest(const MatchView& view) const {
  const MatchTrie& words = view.words();
  const Scoreboard& score = view.scoreboard();
  const int our_lives = score.lives(view.seat());
  const int their_lives = score.lives(score.seats_in().after(view.seat()));
  const int rounds_left = our_lives + their_lives - 1;
  // Mostly the turn is out of reach, and this much shows without a search.
  if (costs_[Trie::root].to_turn > score.rounds_played() + rounds_left) return 0;
  constexpr std::size_t most_changes = 500;
  if (words.copied_nodes() > most_changes) return 0;
  const int bans = bans_to_turn(words);
  constexpr int most_bans = 12;
  if (bans >= std::min(rounds_left, most_bans)) return 0;

  const bool we_open = view.round().opener == view.seat();
  // A round's loser opens the next. So a losing opener loses them all, and winning ones alternate.
  if (doomed_turn(words, words.root()) == 0) return we_open ? 1 : -1;
  const bool is_ahead = our_lives > their_lives || (our_lives == their_lives && we_open);
  if (bans == 1) return we_open && !is_ahead ? 1 : -1;
  return is_ahead ? -1 : 1;
}

/// The letters under which a ban can bring the turn nearer.
LetterSet NoRepeatsSolver::weakest_letters(const MatchTrie& words, Cursor at) const {
  if (const LetterSet safe = words.safe_letters(at); !safe.empty()) return safe;
  const int bans = cost(words, at).to_turn;
  return words.letters(at).filter(
      [&](char letter) { return cost(words, words.step(at, letter)).to_turn == bans; });
}

float NoRepeatsSolver::chance_from(const MatchTrie& words, Cursor at, int our_turn,
                                   int interest) const {
  if (words.is_word(at)) return 1;
  const LetterSet weakest = weakest_letters(words, at);
  const LetterSet choices = minimax_letters(words, at);
  float sum = 0;
  float most = 0;
  float least = 1;
  for (const char letter : choices) {
    const float chance = weakest.contains(letter)
                             ? chance_from(words, words.step(at, letter), our_turn, interest)
                             : 0;
    sum += chance;
    most = std::max(most, chance);
    least = std::min(least, chance);
  }
  if (at.length % 2 != our_turn) return sum / static_cast<float>(choices.size());
  return interest > 0 ? most : least;
}

float NoRepeatsSolver::chance_of_progress(const MatchView& view, char letter, int interest) const {
  const MatchTrie& words = view.words();
  Cursor at = words.root();
  for (const char played : view.round().sequence.view()) {
    if (!weakest_letters(words, at).contains(played)) return 0;
    at = words.step(at, played);
  }
  if (!weakest_letters(words, at).contains(letter)) return 0;
  return chance_from(words, words.step(at, letter), at.length % 2, interest);
}

}  // namespace ghost::champion
