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
  int cheapest = never;    // to flip one letter
  int to_remove = 0;       // to flip or erase every letter
  int flip_extra = never;  // to flip one of them rather than erase it
  int to_erase = 0;
  for (const char letter : words.letters(at)) {
    const Cost after = cost_after(letter);
    const int to_flip = doomed_turn(words, words.step(at, letter)) == loser ? after.to_flip : 0;
    const int removed = std::min<int>(to_flip, after.to_erase);
    cheapest = std::min(cheapest, to_flip);
    to_remove += removed;
    flip_extra = std::min(flip_extra, to_flip == never ? never : to_flip - removed);
    to_erase += after.to_erase;
  }
  const int itself = words.is_word(at) ? 1 : 0;
  const int onward = at.length % 2 == loser ? cheapest : to_remove + flip_extra;
  return {capped(itself + onward), capped(itself + to_erase)};
}

NoRepeatsSolver::Cost NoRepeatsSolver::cost(const MatchTrie& words, Cursor at) const {
  if (!words.is_changed(at)) return costs_[at.node];
  return solve(words, at, [&](char letter) { return cost(words, words.step(at, letter)); });
}

int NoRepeatsSolver::preference(const MatchView& view) const {
  const MatchTrie& words = view.words();
  const Scoreboard& score = view.scoreboard();
  const int our_lives = score.lives(view.seat());
  const int their_lives = score.lives(score.seats_in().after(view.seat()));
  const int rounds_left = our_lives + their_lives - 1;
  // Usually the match is too short for a flip, which this test shows without a search.
  if (costs_[Trie::root].to_flip > score.rounds_played() + rounds_left) return 0;
  constexpr std::size_t most_changes = 500;
  if (words.copied_nodes() > most_changes) return 0;
  const int bans = bans_to_flip(words);
  constexpr int most_bans = 12;
  if (bans >= std::min(rounds_left, most_bans)) return 0;

  const bool we_open = view.round().opener == view.seat();
  // A round's loser opens the next. So a losing opener loses them all, and winning ones alternate.
  if (doomed_turn(words, words.root()) == 0) return we_open ? 1 : -1;
  const bool is_ahead = our_lives > their_lives || (our_lives == their_lives && we_open);
  if (bans == 1) return we_open && !is_ahead ? 1 : -1;
  return is_ahead ? -1 : 1;
}

/// The letters below which a ban can bring the flip nearer.
LetterSet NoRepeatsSolver::critical_letters(const MatchTrie& words, Cursor at) const {
  if (const LetterSet safe = words.safe_letters(at); !safe.empty()) return safe;
  const int bans = cost(words, at).to_flip;
  return words.letters(at).filter(
      [&](char letter) { return cost(words, words.step(at, letter)).to_flip == bans; });
}

float NoRepeatsSolver::chance_from(const MatchTrie& words, Cursor at, int our_turn,
                                   int preference) const {
  if (words.is_word(at)) return 1;
  const LetterSet critical = critical_letters(words, at);
  const LetterSet choices = minimax_letters(words, at);
  float sum = 0;
  float most = 0;
  float least = 1;
  for (const char letter : choices) {
    const float chance = critical.contains(letter)
                             ? chance_from(words, words.step(at, letter), our_turn, preference)
                             : 0;
    sum += chance;
    most = std::max(most, chance);
    least = std::min(least, chance);
  }
  if (at.length % 2 != our_turn) return sum / static_cast<float>(choices.size());
  return preference > 0 ? most : least;
}

float NoRepeatsSolver::chance_of_progress(const MatchView& view, char letter,
                                          int preference) const {
  const MatchTrie& words = view.words();
  Cursor at = words.root();
  for (const char played : view.round().sequence.view()) {
    if (!critical_letters(words, at).contains(played)) return 0;
    at = words.step(at, played);
  }
  if (!critical_letters(words, at).contains(letter)) return 0;
  return chance_from(words, words.step(at, letter), at.length % 2, preference);
}

}  // namespace ghost::champion
