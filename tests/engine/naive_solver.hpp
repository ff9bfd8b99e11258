// All five games, solved straight from their rules on plain strings, with none of the engine's
// code.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace ghost::test {

class NaiveSolver {
 public:
  NaiveSolver(std::string_view game, std::set<std::string> words)
      : game_{game}, words_{std::move(words)} {
    for (const std::string& word : words_) letters_.insert(word.begin(), word.end());
  }

  std::string written(std::string letters) const {
    if (game_ == "spook") std::ranges::sort(letters, {}, [](unsigned char code) { return code; });
    return letters;
  }

  std::vector<std::string> words_for(const std::string& sequence) const {
    std::vector<std::string> found;
    for (const std::string& word : words_) {
      if (leads_to(sequence, word)) found.push_back(word);
    }
    return found;
  }

  bool is_word(const std::string& sequence) const {
    if (game_ != "spook") return words_.contains(sequence);
    return std::ranges::any_of(words_, [&](const std::string& word) {
      return std::ranges::is_permutation(word, sequence);
    });
  }

  /// The sequences that one move with `letter` makes.
  std::set<std::string> moves(const std::string& sequence, char letter) const {
    const std::string reversed(sequence.rbegin(), sequence.rend());
    std::set made{written(sequence + letter)};
    if (game_ == "superghost" || game_ == "superduperghost") made.insert(letter + sequence);
    if (game_ == "superduperghost") made.insert({reversed + letter, letter + reversed});
    for (std::size_t gap = 0; game_ == "xghost" && gap < sequence.size(); ++gap) {
      made.insert(sequence.substr(0, gap) + letter + sequence.substr(gap));
    }
    return made;
  }

  /// Those of any letter that lead to a word.
  const std::set<std::string>& continuations(const std::string& sequence) {
    const auto [known, is_new] = continuations_.try_emplace(sequence);
    if (!is_new) return known->second;
    std::set<std::string>& made = known->second;
    for (const char letter : letters_) made.merge(moves(sequence, letter));
    std::erase_if(made, [&](const std::string& next) { return words_for(next).empty(); });
    return made;
  }

  bool is_doomed(const std::string& sequence, int players, int turn) {
    const std::tuple question{sequence, players, turn};
    if (const auto known = doomed_.find(question); known != doomed_.end()) return known->second;
    const auto length = static_cast<int>(sequence.size());
    if (is_word(sequence)) return (length - 1) % players == turn;
    const auto dooms = [&](const std::string& next) { return is_doomed(next, players, turn); };
    return doomed_[question] = length % players == turn
                                   ? std::ranges::all_of(continuations(sequence), dooms)
                                   : std::ranges::any_of(continuations(sequence), dooms);
  }

 private:
  bool leads_to(const std::string& sequence, std::string word) const {
    if (game_ == "ghost") return word.starts_with(sequence);
    if (game_.starts_with("super")) return word.find(sequence) != std::string::npos;
    for (const char letter : sequence) {
      const std::size_t at = word.find(letter);
      if (at == std::string::npos) return false;
      if (game_ == "spook") word.erase(at, 1);
      if (game_ == "xghost") word.erase(0, at + 1);
    }
    return true;
  }

  std::string game_;
  std::set<std::string> words_;
  std::set<char> letters_;
  std::map<std::string, std::set<std::string>> continuations_;
  std::map<std::tuple<std::string, int, int>, bool> doomed_;
};

}  // namespace ghost::test
