#include "engine/strategy/casual/casual.hpp"

#include <cmath>

#include "engine/rules/words_in_play.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "engine/words/familiarity.hpp"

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

char likely_bluff(const MatchView& view, const BluffLetters& letters, Random& random) {
  const LetterSet likely = letters.after(view.round().sequence.view());
  const LetterSet bluffs = likely - view.words().letters(view.words().cursor());
  return random.pick(bluffs.empty() ? likely : bluffs);
}

class CasualPlayer final : public Player {
 public:
  CasualPlayer(const CasualLevel& level, const BluffLetters& bluff_letters)
      : level_{&level}, bluff_letters_{&bluff_letters} {}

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
        return Move::add(likely_bluff(view, *bluff_letters_, random));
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
  const BluffLetters* bluff_letters_;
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
    auto known = std::make_unique<Dictionary>(
        Familiarity{*dictionary, *commonness}.words_up_to(rarest), rules.min_length);
    known->prepare(rules.players);
    known->word_counts();
    const BluffLetters bluff_letters = BluffLetters::of(*known);
    return Vocabulary{std::move(known), bluff_letters};
  });
}

std::unique_ptr<Player> Casual::join(const MatchSetup& setup, MatchView& view) {
  const Vocabulary& vocabulary = vocabulary_.result();
  view.words() = MatchTrie{*vocabulary.words, setup.rules.players};
  apply_house_words(view.words(), setup.house_words);
  return std::make_unique<CasualPlayer>(level_, vocabulary.bluff_letters);
}

}  // namespace ghost
