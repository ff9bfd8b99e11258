#include "engine/analysis/analysis.hpp"

#include "engine/analysis/proofs.hpp"

namespace ghost {
namespace {

std::vector<LetterPolicy> seat_opponents(const std::vector<LetterPolicy>& opponents, int players,
                                         int mover) {
  std::vector<LetterPolicy> table(players, best_response);
  for (int behind = 1; behind < players; ++behind) {
    table[(mover + behind) % players] = opponents[(behind - 1) % opponents.size()];
  }
  return table;
}

LetterOutcome analyze_letter(const MatchTrie& words, const std::string& sequence, int mover,
                             const std::vector<LetterPolicy>& opponents) {
  const Cursor at = words.find(sequence);
  LetterOutcome outcome{.letter = sequence.back(),
                        .safe = !words.doomed(at).contains(mover),
                        .finishes_word = words.is_word(at),
                        .line = proving_line(words, sequence, mover)};
  outcome.loser = static_cast<int>(outcome.line.size() - 1) % words.players();
  if (!opponents.empty()) {
    const auto table = seat_opponents(opponents, words.players(), mover);
    outcome.chance_of_losing = chance_of_losing(words, at, table, mover);
  }
  return outcome;
}

}  // namespace

Analysis analyze(const MatchTrie& words, std::string_view sequence,
                 const AnalysisOptions& options) {
  const Cursor at = words.find(sequence);
  const int players = words.players();
  Analysis analysis{.mover = at.length % players};
  if (deserves_challenge(words, at)) {
    analysis.kind = words.is_word(at) ? PositionKind::word : PositionKind::starts_no_word;
    analysis.doomed.insert((at.length - 1) % players);
    return analysis;
  }

  analysis.doomed = words.doomed(at);
  for (const char letter : words.letters(at)) {
    analysis.letters.push_back(
        analyze_letter(words, std::string{sequence} + letter, analysis.mover, options.opponents));
  }
  const Turns spared = Turns::first(players) - analysis.doomed;
  if (options.memorize && !spared.empty()) {
    const int turn =
        spared.contains(analysis.mover) ? analysis.mover : spared.after(analysis.mover);
    analysis.to_memorize = {turn, words_to_memorize(words, sequence, turn)};
  }
  return analysis;
}

double chance_of_losing(const MatchTrie& words, Cursor at, std::span<const LetterPolicy> table,
                        int turn) {
  const int players = words.players();
  if (at.length > 0 && deserves_challenge(words, at)) {
    return (at.length - 1) % players == turn ? 1 : 0;
  }
  const LetterPolicy policy = table[at.length % players];
  const LetterSet choices = policy == best_response ? words.letters(at) : policy(words, at);
  double least = 1;
  double sum = 0;
  for (const char letter : choices) {
    const double chance = chance_of_losing(words, words.step(at, letter), table, turn);
    least = std::min(least, chance);
    sum += chance;
  }
  return policy == best_response ? least : sum / choices.size();
}

}  // namespace ghost
