#include "engine/strategy/casual/casual.hpp"

#include <cmath>

#include "engine/rules/words_in_play.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "engine/text/strings.hpp"

namespace ghost {
namespace {

/// Whether the others can make the player at `turn` finish a word of at most `horizon` letters.
bool loses_within(const MatchTrie& words, Cursor at, int turn, int horizon) {
  if (!words.doomed(at).contains(turn)) return false;
  if (words.is_word(at)) return true;
  if (at.length >= horizon) return false;
  const auto loses = [&](char letter) {
    return loses_within(words, words.step(at, letter), turn, horizon);
  };
  const LetterSet onward = words.letters(at);
  return at.length % words.players() == turn ? std::ranges::all_of(onward, loses)
                                             : std::ranges::any_of(onward, loses);
}

/// Picks at random, and prefers the letters that lead to many words, as people do.
char pick_popular_letter(const MatchTrie& words, LetterSet choices, Random& random) {
  char chosen = 0;
  double total = 0;
  for (const char letter : choices) {
    const double weight = std::sqrt(1.0 + words.listed_words(words.step(words.cursor(), letter)));
    total += weight;
    if (random.chance(weight / total)) chosen = letter;
  }
  return chosen;
}

/// Picks a consonant after a vowel and a vowel otherwise, so that the bluff looks like a word.
char likely_bluff(const MatchView& view, Random& random) {
  constexpr std::string_view vowels = "aeiou";
  constexpr std::string_view consonants = "cdlmnrst";
  const std::string_view sequence = view.round().sequence.view();
  const bool after_vowel =
      !sequence.empty() && vowels.find(sequence.back()) != std::string_view::npos;
  LetterSet likely;
  for (const char letter : after_vowel ? consonants : vowels) likely.insert(letter);
  const LetterSet bluffs = likely - view.words().letters(view.words().cursor());
  return random.pick(bluffs.empty() ? likely : bluffs);
}

class CasualPlayer final : public Player {
 public:
  explicit CasualPlayer(const CasualLevel& level) : level_{&level} {}

  Move move(const MatchView& view) override {
    const MatchTrie& words = view.words();
    const Cursor at = words.cursor();
    Random random = view.random();
    if (view.round().can_challenge() && deserves_challenge(words, at) &&
        !(view.round().can_add_letter() && random.chance(level_->oversights))) {
      return Move::challenge();
    }
    LetterSet choices = letters_that_look_safe(words);
    if (choices.empty()) {
      if (words.letters(at).empty() || random.chance(level_->bluffs)) {
        return Move::add(likely_bluff(view, random));
      }
      choices = random_letters(words, at);
    }
    return Move::add(pick_popular_letter(words, choices, random));
  }

 private:
  LetterSet letters_that_look_safe(const MatchTrie& words) const {
    const Cursor at = words.cursor();
    const int horizon = at.length + 1 + (level_->turns_ahead - 1) * words.players();
    return words.letters(at).filter([&](char letter) {
      return !loses_within(words, words.step(at, letter), at.length % words.players(), horizon);
    });
  }

  const CasualLevel* level_;
};

}  // namespace

Casual::Casual(CasualLevel level, Commonness commonness)
    : level_{level}, commonness_{std::make_shared<Commonness>(std::move(commonness))} {
  if (commonness_->empty()) {
    throw InputError{default_scowl_folder,
                     "has no lists of common words, which casual needs; install the package scowl"};
  }
}

void Casual::enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) {
  vocabulary_.start([rules, dictionary, commonness = commonness_, rarest = level_.vocabulary] {
    std::string common;
    dictionary->for_each_word([&](std::string_view word, NodeId /*node*/) {
      if (commonness->level(word) <= rarest) common.append(word).push_back('\n');
    });
    auto known = std::make_unique<Dictionary>(WordList{split(common, "\n")}, rules.min_length);
    known->prepare(rules.players);
    known->word_counts();
    return known;
  });
}

std::unique_ptr<Player> Casual::join(const MatchSetup& setup, MatchView& view) {
  view.words() = MatchTrie{*vocabulary_.result(), setup.rules.players};
  apply_house_words(view.words(), setup.house_words);
  return std::make_unique<CasualPlayer>(level_);
}

}  // namespace ghost
