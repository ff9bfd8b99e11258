// The baseline strategies, which never learn: `random`, `contest` and `minimax`.
#pragma once

#include <array>
#include <string_view>

#include "engine/player/strategy.hpp"

namespace ghost {

/// The letters among which a baseline picks uniformly, when it does not challenge. Never empty.
using LetterPolicy = LetterSet (*)(const MatchTrie& words, Cursor at);

LetterSet random_letters(const MatchTrie& words, Cursor at);
LetterSet contest_letters(const MatchTrie& words, Cursor at);
LetterSet minimax_letters(const MatchTrie& words, Cursor at);

struct NamedPolicy {
  std::string_view name;
  LetterPolicy letters;
};

inline constexpr std::array baselines{NamedPolicy{"random", random_letters},
                                      NamedPolicy{"contest", contest_letters},
                                      NamedPolicy{"minimax", minimax_letters}};

/// Whether a challenge wins according to `words`: the sequence is a word or starts none.
inline bool deserves_challenge(const MatchTrie& words, Cursor at) {
  return words.is_word(at) || words.letters(at).empty();
}

class BaselinePlayer final : public Player {
 public:
  explicit BaselinePlayer(LetterPolicy policy) : policy_{policy} {}
  Move move(const MatchView& view) override;

 private:
  LetterPolicy policy_;
};

class BaselineStrategy final : public Strategy {
 public:
  explicit BaselineStrategy(LetterPolicy policy) : policy_{policy} {}
  std::unique_ptr<Player> join(const MatchSetup& /*setup*/, MatchView& /*view*/) override {
    return std::make_unique<BaselinePlayer>(policy_);
  }

 private:
  LetterPolicy policy_;
};

}  // namespace ghost
