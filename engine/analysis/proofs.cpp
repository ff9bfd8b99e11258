#include "engine/analysis/proofs.hpp"

namespace ghost {
namespace {

/// Two letters never share a word, so the smallest lists of the branches add up to the smallest.
std::size_t count_to_memorize(const MatchTrie& words, Cursor at, int turn) {
  if (words.is_word(at)) return 1;
  const bool is_ours = at.length % words.players() == turn;
  std::size_t count = is_ours ? SIZE_MAX : 0;
  for (const char letter : is_ours ? words.safe_letters(at) : words.letters(at)) {
    const std::size_t after = count_to_memorize(words, words.step(at, letter), turn);
    count = is_ours ? std::min(count, after) : count + after;
  }
  return count;
}

void collect_to_memorize(const MatchTrie& words, const std::string& sequence, int turn,
                         std::vector<std::string>& list) {
  const Cursor at = words.find(sequence);
  if (words.is_word(at)) return list.push_back(sequence);
  LetterSet choices = words.letters(at);
  if (at.length % words.players() == turn) {
    const auto count = [&](char letter) {
      return count_to_memorize(words, words.step(at, letter), turn);
    };
    choices = LetterSet::only(std::ranges::min(words.safe_letters(at), {}, count));
  }
  for (const char letter : choices) collect_to_memorize(words, sequence + letter, turn, list);
}

}  // namespace

std::string proving_line(const MatchTrie& words, std::string_view sequence, int turn) {
  std::string line{sequence};
  Cursor at = words.find(sequence);
  const bool doomed = words.doomed(at).contains(turn);
  while (!words.is_word(at)) {
    const LetterSet choices = words.letters(at).filter(
        [&](char letter) { return words.doomed(words.step(at, letter)).contains(turn) == doomed; });
    // Nobody finishes a word while there is another way.
    const LetterSet unfinished = choices - words.finishing_letters(at);
    line += (unfinished.empty() ? choices : unfinished).front();
    at = words.step(at, line.back());
  }
  return line;
}

std::vector<std::string> words_to_memorize(const MatchTrie& words, std::string_view sequence,
                                           int turn) {
  std::vector<std::string> list;
  collect_to_memorize(words, std::string{sequence}, turn, list);
  return list;
}

}  // namespace ghost
