#include "bot/person/seat_text.hpp"

#include <fmt/format.h>

#include "common/text/notation.hpp"
#include "common/text/unicode.hpp"

namespace ghost::bot {
namespace {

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

std::string help_text(const Rules& rules, bool has_hints) {
  const Variant& variant = rules.variant;
  return fmt::format(
      "In {} you {}. The letters are {}.\n"
      "You lose the round if you finish a word of {} letters or more, if you are challenged\n"
      "and cannot name a word that the sequence {}, or if your own challenge fails.\n"
      "  a letter    adds it{}\n"
      "{}"
      "  !           challenges the last move, as a word or as a bluff\n"
      "  hint        {}\n"
      "  quit        leaves the game\n"
      "  ?           shows this help\n"
      "Where hint or quit would be an answer, the prompt says so. /hint and /quit always work.\n",
      variant.name, variant.move_phrase, rules.alphabet.description(), rules.min_length,
      variant.verb, variant.ignores_order() ? " to the pool" : " at the end",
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
