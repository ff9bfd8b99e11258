#include "server_sim/results/turns.hpp"

#include <fmt/format.h>

#include "common/text/notation.hpp"
#include "engine/rules/words_in_play.hpp"
#include "server_sim/results/commentary.hpp"

namespace ghost::sim {

void for_each_turn(const Game& game, const MatchRecord& match,
                   const std::function<void(const Turn&, const MatchTrie&)>& visit) {
  MatchTrie words = words_at_start(game, match);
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
  std::vector<std::string> codes;
  for (const Reply& safe :
       missed_answers(Solver{rules.variant, words}, round, reply, review_limits)) {
    codes.push_back(answer_code(safe, round, rules));
  }
  return codes;
}

std::string answer_text(const Reply& reply, const Round& round, const Rules& rules) {
  if (const auto* reason = std::get_if<Reason>(&reply))
    return fmt::format("({})", to_string(*reason));
  const std::string code = answer_code(reply, round, rules);
  return code.empty() ? "give up" : safe_moves_text({code}, rules.alphabet);
}

std::string safe_moves_text(const std::vector<std::string>& codes, const Alphabet& alphabet) {
  std::string text;
  for (const std::string& code : codes) {
    if (!text.empty()) text += ' ';
    text += code == challenge_code ? "challenge" : capitals_of(code, alphabet);
  }
  return text;
}

std::string_view legal_lines(const Round& round) {
  if (round.is_challenged()) return "a word, or an empty line to give up";
  if (!round.can_add_letter()) return "'!', as the sequence has 64 letters";
  return round.can_challenge()
             ? "one letter, the whole new sequence, or '!' to challenge"
             : "one letter or the whole new sequence, as there is no move to challenge";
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
