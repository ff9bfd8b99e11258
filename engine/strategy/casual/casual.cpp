#include "engine/strategy/casual/casual.hpp"

#include <cmath>
#include <functional>

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/strategy/casual/shallow_search.hpp"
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

/// People prefer the moves that lead to many words.
double popularity(double words) {
  return std::sqrt(1 + words);
}

/// Shares `chance` among `letters` in proportion to their weights.
void share_chance(double chance, LetterSet letters, const auto& weight,
                  std::vector<MoveChance>& chances) {
  double total = 0;
  for (const char letter : letters) total += weight(letter);
  for (const char letter : letters) {
    chances.push_back({Move::add(letter), chance * weight(letter) / total});
  }
}

auto pick_popular(const auto& choices, const auto& words_after, Random& random) {
  auto chosen = choices.begin();
  double total = 0;
  for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
    const double weight = popularity(words_after(*choice));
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
    return is_plain ? move_in_ghost(view, random) : move_in_variant(view, random);
  }

  /// In the variants, what it sees depends on the order in which it happens to look.
  std::vector<MoveChance> move_chances(const MatchView& view) const override {
    if (!view.rules().variant.only_appends()) return {};
    if (!view.round().can_add_letter()) return {{Move::challenge(), 1}};
    const MatchTrie& words = view.words();
    const Cursor at = words.cursor();
    std::vector<MoveChance> chances;
    double rest = 1;
    if (view.round().can_challenge() && deserves_challenge(words, at)) {
      rest = level_->oversights;
      chances.push_back({Move::challenge(), 1 - rest});
    }
    LetterSet choices = letters_that_look_safe(view);
    if (choices.empty()) {
      const double bluffs = words.letters(at).empty() ? rest : rest * level_->bluffs;
      share_chance(bluffs, bluff_choices(view, words.letters(at)), [](char) { return 1; }, chances);
      if (words.letters(at).empty()) return chances;
      rest -= bluffs;
      choices = random_letters(words, at);
    }
    const auto weight = [&](char letter) {
      return popularity(words.listed_words(words.step(at, letter)));
    };
    share_chance(rest, choices, weight, chances);
    return chances;
  }

 private:
  /// The length of the longest word that it sees coming.
  int horizon(const MatchView& view) const {
    return view.round().sequence.size() + 1 + (level_->turns_ahead - 1) * view.words().players();
  }

  LetterSet letters_that_look_safe(const MatchView& view) const {
    const MatchTrie& words = view.words();
    const Cursor at = words.cursor();
    return words.letters(at).filter([&, longest = horizon(view)](char letter) {
      return !loses_within(words, words.step(at, letter), at.length % words.players(), longest);
    });
  }

  Move move_in_ghost(const MatchView& view, Random& random) const {
    const MatchTrie& words = view.words();
    const Cursor at = words.cursor();
    LetterSet choices = letters_that_look_safe(view);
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
  Move move_in_variant(const MatchView& view, Random& random) const {
    const Solver solver = view.solver();
    ShallowSearch search{solver, view.round().sequence, horizon(view)};
    const auto words_after = std::mem_fn(&Branch::words);
    std::vector<Branch> unfinished = search.moves();
    std::erase_if(unfinished, [](const Branch& branch) { return branch.finished > 0; });
    for (std::vector<Branch> untried = unfinished; !untried.empty();) {
      const auto picked = pick_popular(untried, words_after, random);
      if (!search.loses_after(*picked)) return picked->move;
      untried.erase(picked);
    }
    if (search.moves().empty() || random.chance(level_->bluffs)) {
      LetterSet honest;
      for (const Branch& branch : search.moves()) honest.insert(branch.move.letter());
      return bluff(view, honest, random);
    }
    return pick_popular(unfinished.empty() ? search.moves() : unfinished, words_after, random)
        ->move;
  }

  LetterSet bluff_choices(const MatchView& view, LetterSet honest) const {
    const LetterSet likely = bluff_letters_.after(view.round().sequence.view());
    return (likely - honest).empty() ? likely : likely - honest;
  }

  Move bluff(const MatchView& view, LetterSet honest, Random& random) const {
    return view.rules().variant.move_adding(view.round().sequence,
                                            random.pick(bluff_choices(view, honest)));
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
