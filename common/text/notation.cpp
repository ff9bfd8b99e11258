#include "common/text/notation.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "common/text/spelling.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"

namespace ghost {

std::string in_capitals(const Sequence& letters, const Alphabet& alphabet) {
  return capitals_of(alphabet.decode(letters), alphabet);
}

std::string capitals_of(const std::string& text, const Alphabet& alphabet) {
  return upper_case(alphabet.has_dotless_i() ? boost::replace_all_copy(text, "i", "İ") : text);
}

std::string answer_code(const Reply& reply, const Round& round, const Rules& rules) {
  if (const auto* word = std::get_if<Sequence>(&reply)) return rules.alphabet.decode(*word);
  const Move move = std::get<Move>(reply);
  if (move.is_challenge()) return std::string{challenge_code};
  if (rules.variant.only_appends()) return std::string{rules.alphabet.decode(move.letter())};
  return rules.alphabet.decode(move.applied_to(round.sequence));
}

Reply parse_answer(std::string_view line, const Round& round, const Rules& rules) {
  line = trim(line);
  if (line == challenge_code && round.allows(Move::challenge(), rules)) return Move::challenge();
  const std::optional<Sequence> letters = spell(rules.alphabet, line);
  return round.is_challenged() ? word_reply(letters) : move_reply(letters, round, rules);
}

}  // namespace ghost
