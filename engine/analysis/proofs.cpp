#include "engine/analysis/proofs.hpp"

#include <limits>

namespace ghost {
namespace {

class Memorizer {
 public:
  Memorizer(const MatchTrie& words, int turn) : words_{&words}, turn_{turn} {}

  void collect(Cursor at, const std::string& sequence, std::vector<std::string>& list) const {
    if (words_->is_word(at)) {
      list.push_back(sequence);
    } else if (is_ours(at)) {
      const char letter = shortest_reply(at).letter;
      collect(words_->step(at, letter), sequence + letter, list);
    } else {
      for (const char letter : words_->letters(at)) {
        collect(words_->step(at, letter), sequence + letter, list);
      }
    }
  }

 private:
  struct Reply {
    char letter = 0;
    std::size_t words = std::numeric_limits<std::size_t>::max();
  };

  bool is_ours(Cursor at) const { return at.length % words_->players() == turn_; }

  Reply shortest_reply(Cursor at) const {
    Reply best;
    for (const char letter : words_->safe_letters(at)) {
      const std::size_t words = count(words_->step(at, letter));
      if (words < best.words) best = {letter, words};
    }
    return best;
  }

  // Two letters never share a word, so the smallest lists of the branches add up to the smallest.
  std::size_t count(Cursor at) const {
    if (words_->is_word(at)) return 1;
    if (is_ours(at)) return shortest_reply(at).words;
    std::size_t words = 0;
    for (const char letter : words_->letters(at)) words += count(words_->step(at, letter));
    return words;
  }

  const MatchTrie* words_;
  int turn_;
};

}  // namespace

std::string proving_line(const MatchTrie& words, std::string_view sequence, int turn) {
  std::string line{sequence};
  Cursor at = words.find(sequence);
  const bool doomed = words.doomed(at).contains(turn);
  while (!words.is_word(at)) {
    LetterSet choices;
    for (const char letter : words.letters(at)) {
      if (words.doomed(words.step(at, letter)).contains(turn) == doomed) choices.insert(letter);
    }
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
  Memorizer{words, turn}.collect(words.find(sequence), std::string{sequence}, list);
  return list;
}

}  // namespace ghost
