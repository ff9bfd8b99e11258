#include "engine/strategy/casual/casual.hpp"

#include <cmath>
#include <functional>

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/strategy/casual/foresight.hpp"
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

/// Picks at random, and prefers the moves that lead to many words, as people do.
auto pick_popular(const auto& choices, const auto& words_after, Random& random) {
  auto chosen = choices.begin();
  double total = 0;
  for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
    const double weight = std::sqrt(1.0 + words_after(*choice));
    total += weight;
    if (random.chance(weight / total)) chosen = choice;
  }
  return chosen;
}

class CasualPlayer final : public Player {
 public:
  CasualPlayer(const CasualLevel& level, const BluffLetters& bluff_letters)
      : level_{&level}, bluff_letters_{bluff_letters} {}

  Move move(const MatchView& view) override {
    const Round& round = view.round();
    const bool is_plain = view.rules().variant.only_appends();
    Random random = view.random();
    if (round.can_challenge() &&
        (is_plain ? deserves_challenge(view.words(), view.words().cursor())
                  : deserves_challenge(view.solver(), round.sequence)) &&
        !(round.can_add_letter() && random.chance(level_->oversights))) {
      return Move::challenge();
    }
    const int horizon =
        round.sequence.size() + 1 + (level_->turns_ahead - 1) * view.words().players();
    return is_plain ? move_in_ghost(view, horizon, random) : move_in_variant(view, horizon, random);
  }

 private:
  Move move_in_ghost(const MatchView& view, int horizon, Random& random) const {
    const MatchTrie& words = view.words();
    const Cursor at = words.cursor();
    LetterSet choices = words.letters(at).filter([&](char letter) {
      return !loses_within(words, words.step(at, letter), at.length % words.players(), horizon);
    });
    if (choices.empty()) {
      if (words.letters(at).empty() || random.chance(level_->bluffs)) {
        return bluff(view, words.letters(at), random);
      }
      choices = random_letters(words, at);
    }
    const auto words_after = [&](char letter) {
      return words.listed_words(words.step(at, letter));
    };
    return Move::add(*pick_popular(choices, words_after, random));
  }

  /// Looking ahead costs more here, so it picks first, and picks again if the move looks bad.
  Move move_in_variant(const MatchView& view, int horizon, Random& random) const {
    const Solver solver = view.solver();
    Foresight foresight{solver, view.round().sequence, horizon};
    const auto words_after = std::mem_fn(&Branch::words);
    std::vector<Branch> unfinished = foresight.moves();
    std::erase_if(unfinished, [](const Branch& branch) { return branch.finished > 0; });
    for (std::vector<Branch> untried = unfinished; !untried.empty();) {
      const auto picked = pick_popular(untried, words_after, random);
      if (!foresight.loses_after(*picked)) return picked->move;
      untried.erase(picked);
    }
    if (foresight.moves().empty() || random.chance(level_->bluffs)) {
      LetterSet honest;
      for (const Branch& branch : foresight.moves()) honest.insert(branch.move.letter());
      return bluff(view, honest, random);
    }
    return pick_popular(unfinished.empty() ? foresight.moves() : unfinished, words_after, random)
        ->move;
  }

  Move bluff(const MatchView& view, LetterSet honest, Random& random) const {
    const Sequence& sequence = view.round().sequence;
    const LetterSet likely = bluff_letters_.after(sequence.view());
    const LetterSet bluffs = likely - honest;
    return view.rules().variant.move_adding(sequence,
                                            random.pick(bluffs.empty() ? likely : bluffs));
  }

  const CasualLevel* level_;
  BluffLetters bluff_letters_;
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
    const MatchTrie unchanged{*known};
    Solver{rules.variant, unchanged}.continuations({});  // so that no move waits for the index
    return Vocabulary{std::move(known), bluff_letters};
  });
}

std::unique_ptr<Player> Casual::join(const MatchSetup& setup, MatchView& view) {
  const Vocabulary& vocabulary = vocabulary_.result();
  view.use_dictionary(vocabulary.words, setup.house_words);
  return std::make_unique<CasualPlayer>(level_, vocabulary.bluff_letters);
}

}  // namespace ghost
