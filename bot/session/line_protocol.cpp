#include "bot/session/line_protocol.hpp"

#include <fmt/format.h>

#include "engine/rules/rule_table.hpp"

namespace ghost::bot {
namespace {

std::string word_keys(const MatchTrie& words) {
  std::string allowed;
  std::string banned;
  for (const auto& [word, is_added] : words.changes()) {
    std::string& list = is_added ? allowed : banned;
    const char* const key = is_added ? " allow=" : " ban=";
    list += list.empty() ? key : ",";
    words.alphabet().decode_to(list, word);
  }
  return allowed + banned;
}

}  // namespace

std::string start_line(const Rules& rules, std::chrono::nanoseconds move_time) {
  std::string line = "start -";
  for (const RuleSpec& rule : rule_table()) {
    std::string key{rule.name};
    std::ranges::replace(key, '-', '_');
    line += fmt::format(
        " {}={}", key,
        rule.is_alphabet() ? rules.alphabet.decode(rules.alphabet.letters()) : rule.text(rules));
  }
  return fmt::format("{} time_ms={}\n", line, move_time / std::chrono::milliseconds{1});
}

MatchLines::MatchLines(std::uint64_t match_id, const MatchSetup& setup, const MatchView& view)
    : match_id_{match_id},
      seat_{setup.seat},
      players_{setup.rules.players},
      alphabet_{setup.rules.alphabet},
      seed_{setup.seed},
      word_keys_{word_keys(view.words())} {}

std::string MatchLines::question(const Round& round) const {
  std::string line = fmt::format("{} {} match={} round={} seat={} players={} seed={}",
                                 round.is_challenged() ? "word" : "move", or_dash(round.sequence),
                                 match_id_, round.number, index(seat_), players_, seed_);
  if (round.seats.size() != players_) line += fmt::format(" players_left={}", round.seats.size());
  if (round.opening_length() > 0) line += fmt::format(" opening={}", round.opening_length());
  return line + word_keys_;
}

std::string MatchLines::verdict(const Verdict& verdict, const MatchView& view) {
  if (view.rules().no_repeats && verdict.ended_by_word()) word_keys_ = word_keys(view.words());
  return fmt::format("verdict {} match={} round={} seat={} loser={} reason={} word={} lives={}\n",
                     or_dash(verdict.round.sequence), match_id_, verdict.round.number, index(seat_),
                     index(verdict.loser), to_string(verdict.reason), or_dash(verdict.word),
                     view.scoreboard().lives(verdict.loser));
}

std::string MatchLines::or_dash(const Sequence& letters) const {
  return letters.empty() ? "-" : alphabet_.decode(letters);
}

}  // namespace ghost::bot
