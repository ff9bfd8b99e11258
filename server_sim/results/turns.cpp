#include "server_sim/results/turns.hpp"

#include <fmt/format.h>

#include "common/text/notation.hpp"
#include "common/text/unicode.hpp"
#include "engine/rules/words_in_play.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/commentary.hpp"

namespace ghost::sim {
namespace {

std::vector<std::string> missed_word(const MatchTrie& words, const Round& round,
                                     std::string_view named) {
  std::string word{round.sequence.view()};
  Cursor at = words.find(word);
  if (!words.starts_word(at) || (named.starts_with(word) && words.is_word(words.find(named)))) {
    return {};
  }
  while (!words.is_word(at)) {
    word += words.letters(at).front();
    at = words.step(at, word.back());
  }
  return {words.alphabet().decode(word)};
}

}  // namespace

void for_each_turn(const Game& game, const MatchRecord& match,
                   const std::function<void(const Turn&, const MatchTrie&)>& visit) {
  MatchTrie words = game.words();
  for (const Verdict& verdict : match.verdicts) {
    const Round& round = verdict.round;
    words.set_players(round.seats.size());
    round.replay(
        [&](const Round& before, Move move) { visit({before, before.to_move(), move}, words); });
    if (is_forfeit(verdict.reason)) {
      visit({round, verdict.loser, verdict.reason}, words);
    } else if (verdict.reason != Reason::completed_word) {
      visit({round, round.last_mover(), verdict.word}, words);
    }
    retire_word(words, game.rules(), verdict);
  }
}

std::vector<std::string> missed_safe_moves(const MatchTrie& words, const Rules& rules,
                                           const Round& round, const Reply& reply) {
  if (const auto* word = std::get_if<Sequence>(&reply))
    return missed_word(words, round, word->view());
  const auto* move = std::get_if<Move>(&reply);
  if (move == nullptr) return {};
  const Cursor at = words.find(round.sequence.view());
  // After a word or a bluff, a challenge wins the round.
  if (words.is_word(at) || !words.starts_word(at)) {
    if (move->is_challenge() || !round.can_challenge()) return {};
    return {std::string{challenge_code}};
  }
  const Step step{round.to_move(), move->is_challenge() ? Action::challenge : Action::letter,
                  *move};
  if (!marks_of(step, words, at).blunder) return {};
  std::vector<std::string> letters;
  for (const char letter : words.safe_letters(at))
    letters.emplace_back(rules.alphabet.decode(letter));
  return letters;
}

std::string answer_text(const Reply& reply, const Round& round, const Rules& rules) {
  if (const auto* reason = std::get_if<Reason>(&reply))
    return fmt::format("({})", to_string(*reason));
  const std::string code = answer_code(reply, round, rules);
  return code.empty() ? "give up" : safe_moves_text({code});
}

std::string safe_moves_text(const std::vector<std::string>& codes) {
  std::string text;
  for (const std::string& code : codes) {
    if (!text.empty()) text += ' ';
    text += code == challenge_code ? "challenge" : upper_case(code);
  }
  return text;
}

std::string_view request_name(const Round& round) {
  return round.question() == Question::word ? "word" : "move";
}

std::string request_text(const Round& round, const Rules& rules) {
  return fmt::format(
      "{} at {}", request_name(round),
      round.sequence.empty() ? "the start" : in_capitals(round.sequence, rules.alphabet));
}

}  // namespace ghost::sim
