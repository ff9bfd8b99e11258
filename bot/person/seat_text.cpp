#include "bot/person/seat_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/notation.hpp"
#include "common/text/unicode.hpp"

namespace ghost::bot {
namespace {

/// In the order of `variants`.
constexpr std::array<std::string_view, variants.size()> moves_explained{
    "Each letter goes at the end, and a word must start with the letters. After GHO you could add "
    "S, thinking of GHOST; whoever then adds T has finished it.",
    "Each letter goes at either end, and a word must have the letters side by side. After ERA you "
    "could make BERA, thinking of LIBERAL, or ERAS, thinking of ERASE.",
    "Each letter goes at either end, and you may first reverse the others. A word must have the "
    "letters side by side. After ERA you could make BERA for LIBERAL, or AREN for ARENA.",
    "Each letter goes anywhere, and a word must have the letters in that order, with or without "
    "others between them. After ERA you could make ERMA, thinking of THERMAL.",
    "Each letter goes into a pool that has no order, and a word must have all of the pool's "
    "letters. "
    "To A, E and R you could add Z, thinking of ZEBRA. A pool is a finished word if its letters "
    "spell one in any order."};

/// Whether a letter alone names every move.
bool letter_names_move(const Variant& variant) {
  return variant.only_appends() || variant.ignores_order();
}

}  // namespace

std::string shown_sequence(const Round& round, const Rules& rules) {
  const std::string letters = in_capitals(round.sequence, rules.alphabet);
  if (rules.variant.ignores_order()) return '{' + letters + '}';
  return (rules.variant.allows_prefix() && !letters.empty() ? "_" : "") + letters + '_';
}

std::string as_typed(const Reply& answer, const Round& round, const Rules& rules) {
  const Move* const move = std::get_if<Move>(&answer);
  if (move != nullptr && !move->is_challenge() && letter_names_move(rules.variant)) {
    return capitals_of(std::string{rules.alphabet.decode(move->letter())}, rules.alphabet);
  }
  return capitals_of(answer_code(answer, round, rules), rules.alphabet);
}

std::string choices_text(const Round& round, const Rules& rules) {
  if (round.is_challenged()) return "your word, or nothing to give up";
  const bool takes_letter = letter_names_move(rules.variant) || round.sequence.empty();
  return fmt::format("{}{}", takes_letter ? "a letter" : "the new sequence",
                     round.can_challenge() ? ", or ! to challenge" : "");
}

std::string refusal_text(const Round& round, const Rules& rules) {
  if (round.is_challenged()) {
    return fmt::format("A word has only the letters {}.", rules.alphabet.description());
  }
  return fmt::format("That is not a move here. You may {}.",
                     round.can_add_letter() ? rules.variant.move_phrase : "only challenge");
}

std::string doubt_text(const Sequence& word, const Round& round, const Rules& rules) {
  const std::string shown = in_capitals(word, rules.alphabet);
  constexpr std::string_view choice = "Mend it, or send it again to lose the round.";
  if (word.empty()) return "";
  if (!rules.variant.leads_to(round.sequence.view(), word.view())) {
    return fmt::format("{} is no word that {} {}. {}", shown,
                       in_capitals(round.sequence, rules.alphabet), rules.variant.verb, choice);
  }
  if (word.size() >= rules.min_length) return "";
  return fmt::format("{} has fewer than {} letters. {}", shown, rules.min_length, choice);
}

std::vector<std::string> rules_in_words(const Rules& rules) {
  const auto* const place = std::ranges::find(variants, rules.variant.name, &Variant::name);
  std::vector<std::string> lines{
      fmt::format("Take turns to add a letter, and try not to be the one who finishes a word of {} "
                  "letters or more. {}",
                  rules.min_length,
                  rules.completion == Completion::called
                      ? "That loses the round if the next player notices, and challenges."
                      : "That loses the round at once."),
      std::string{moves_explained[place - variants.begin()]},
      "You may bluff, by adding a letter with no word in mind.",
      fmt::format(
          "Challenge when you think that the last player has {}bluffed. If they then name a "
          "word that fits, you lose the round. If not, they do.",
          rules.completion == Completion::called ? "finished a word, or has " : ""),
      fmt::format("A lost round costs a life, and each player has {}. {}", rules.lives,
                  rules.rounds == 0
                      ? "The last one left wins."
                      : fmt::format("The one with the most after round {} wins.", rules.rounds))};
  if (rules.opening > 0) {
    lines.push_back(fmt::format("Each round starts with {} random letter{}.", rules.opening,
                                rules.opening == 1 ? "" : "s"));
  }
  if (rules.no_repeats) lines.emplace_back("A word that ended a round does not count again.");
  return lines;
}

std::string help_text(const Rules& rules, bool has_hints) {
  const Variant& variant = rules.variant;
  return fmt::format(
      "{}\nThe letters are {}.\n"
      "  a letter    adds it{}\n"
      "{}"
      "  !           challenges the last move, as a word or as a bluff\n"
      "  hint        {}\n"
      "  quit        leaves the game\n"
      "  ?           shows this help\n"
      "Where hint or quit would be an answer, the prompt says so. /hint and /quit always work.\n",
      fmt::join(rules_in_words(rules), "\n"), rules.alphabet.description(),
      variant.ignores_order() ? " to the pool" : " at the end",
      letter_names_move(variant) ? "" : "  a sequence  makes the move that gives it\n",
      has_hints ? "shows the safe moves; the round is then marked"
                : "is off on someone else's server");
}

std::string loss_text(const Verdict& verdict, const Rules& rules) {
  const Variant& variant = rules.variant;
  const std::string word = in_capitals(verdict.word, rules.alphabet);
  const std::string sequence = in_capitals(verdict.round.sequence, rules.alphabet);
  switch (verdict.reason) {
    case Reason::completed_word: return "finished " + word;
    case Reason::failed_challenge:
      return fmt::format("challenged {}, which {} {}", sequence, variant.verb, word);
    case Reason::no_word:
      return variant.allows_prefix() ? fmt::format("had no word that {} {}", sequence, variant.verb)
                                     : "had no word that starts with " + sequence;
    default: return fmt::format("forfeited ({})", to_string(verdict.reason));
  }
}

}  // namespace ghost::bot
