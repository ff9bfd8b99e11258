// The baseline strategies, which never learn: `random`, `contest` and `minimax`.
#pragma once

#include <array>
#include <string_view>

#include "engine/player/strategy.hpp"
#include "engine/strategy/baseline/variant_moves.hpp"

namespace ghost {

/// The letters among which a baseline picks uniformly, when it does not challenge. Never empty.
using LetterPolicy = LetterSet (*)(const MatchTrie& words, Cursor at);

LetterSet random_letters(const MatchTrie& words, Cursor at);
LetterSet contest_letters(const MatchTrie& words, Cursor at);
LetterSet minimax_letters(const MatchTrie& words, Cursor at);

struct NamedPolicy {
  std::string_view name;
  LetterPolicy letters;
  MovePolicy moves = nullptr;  // the same rule in the variants, if it plays them
};

inline constexpr std::array baselines{NamedPolicy{"random", random_letters, random_move},
                                      NamedPolicy{"contest", contest_letters},
                                      NamedPolicy{"minimax", minimax_letters, minimax_move}};

/// Whether a challenge wins according to `words`: the sequence is a word or starts none.
inline bool deserves_challenge(const MatchTrie& words, Cursor at) {
  return words.is_word(at) || words.letters(at).empty();
}

/// The `moves` of the baseline with these `letters`, or null.
MovePolicy moves_of(LetterPolicy letters);

class BaselinePlayer final : public Player {
 public:
  explicit BaselinePlayer(LetterPolicy letters) : BaselinePlayer{letters, moves_of(letters)} {}
  BaselinePlayer(LetterPolicy letters, MovePolicy moves) : letters_{letters}, moves_{moves} {}

  Move move(const MatchView& view) override;
  std::vector<MoveChance> move_chances(const MatchView& view) const override;

 private:
  LetterPolicy letters_;
  MovePolicy moves_;
};

class BaselineStrategy final : public Strategy {
 public:
  explicit BaselineStrategy(LetterPolicy letters) : BaselineStrategy{letters, moves_of(letters)} {}
  BaselineStrategy(LetterPolicy letters, MovePolicy moves) : letters_{letters}, moves_{moves} {}

  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) override;
  bool plays(const Variant& variant) const override {
    return variant.only_appends() || moves_ != nullptr;
  }
  bool searches(const SolvedGame& game) const override {
    return moves_ != random_move && Strategy::searches(game);
  }

 private:
  LetterPolicy letters_;
  MovePolicy moves_;
};

}  // namespace ghost
