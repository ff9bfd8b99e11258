#include "engine/cipher/either_key.hpp"

#include <cmath>

#include "engine/cipher/cryptogram.hpp"
#include "engine/cipher/key_climber.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

/// The logarithm of the number of ways to swap some pairs among so many letters.
double log_of_pairings(int letters) {
  double before = 1;
  double count = 1;
  for (int size = 2; size <= letters; ++size)
    before = std::exchange(count, count + (size - 1) * before);
  return std::log(count);
}

/// How unlikely a random key of this kind is to agree with `key`. There are far fewer keys of
/// pairs, so a reading that one of them gives is less likely to be a coincidence.
Cost cost_of_key(KeyKind kind, const Key& key, std::string_view ciphertext) {
  LetterSet used = letters_of(ciphertext);
  double cost = 0;
  if (kind == KeyKind::pairs) {
    for (const char cipher : letters_of(ciphertext)) {
      if (key[cipher] != blank) used.insert(key[cipher]);
    }
    cost = log_of_pairings(alphabet_size) - log_of_pairings(alphabet_size - used.size());
  } else {
    cost = 2;  // so that the simpler kind wins where a short text fits both
    for (int taken = 0; taken < used.size(); ++taken) cost += std::log(alphabet_size - taken);
  }
  return static_cast<Cost>(cost * nat);
}

/// Whether the reading is so much like language that no other key can do better.
bool is_convincing(const Cracker& cracker, const Puzzle& puzzle, const Key& key) {
  const std::function<bool()> never = [] { return false; };
  const KeyClimber climber{cracker.model(), puzzle, 1, never};
  return climber.complete(key).cost + cost_of_key(puzzle.key.kind(), key, puzzle.ciphertext) <
         climber.cost_as_noise();
}

}  // namespace

KeyedRanking crack_either(const Cracker& cracker, std::span<const Puzzle> puzzles, bool is_whole,
                          std::size_t count, const std::function<bool()>& should_stop) {
  const std::string_view text = puzzles.front().ciphertext;
  KeyedRanking best{puzzles.back().key.kind(), {{Verdict::none, {}, true}}};
  Cost least = Search::no_limit;
  const auto offer = [&](const Puzzle& puzzle, WholeRanking whole) {
    if (whole.ranking.readings.empty()) {
      if (least == Search::no_limit && whole.ranking.verdict == Verdict::unknown)
        best.whole = std::move(whole);
      return;
    }
    const Key& key = whole.ranking.readings.front().key;
    const Cost cost =
        cracker.cost(substitute(key, text)) + cost_of_key(puzzle.key.kind(), key, text);
    if (cost >= least) return;
    least = cost;
    best = {puzzle.key.kind(), std::move(whole)};
  };
  for (const Puzzle& puzzle : is_whole ? puzzles.first(0) : puzzles) {
    offer(puzzle, {cracker.crack(puzzle, count, should_stop)});
    const std::vector<Reading>& readings = best.whole.ranking.readings;
    if (best.kind == KeyKind::pairs && !readings.empty() &&
        is_convincing(cracker, puzzle, readings.front().key))
      return best;
  }
  if (!is_whole && (puzzles.front().unlisted_words > 0 || most_unlisted(text) == 0)) return best;
  for (const Puzzle& puzzle : puzzles) {
    if (least != Search::no_limit && should_stop()) break;
    offer(puzzle, crack_whole(cracker, puzzle, count, should_stop));
  }
  return best;
}

}  // namespace ghost::cipher
