#include "bot/line_bot/line_protocol.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/percent_encoding.hpp"
#include "engine/rules/rule_table.hpp"
#include "engine/text/strings.hpp"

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

std::string encoded_names(std::span<const std::string_view> names) {
  std::string text;
  for (const char* separator = ""; const std::string_view name : names) {
    text += std::exchange(separator, ",") + percent_encoded(name);
  }
  return text;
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

std::string practice_line(const Rules& rules, std::chrono::nanoseconds move_time) {
  return fmt::format(
      "move - match={} round=0 seat=0 players={} seed=0 lives={} opener=0 names={} time_ms={}\n",
      INT32_MAX, rules.players, fmt::join(std::vector(rules.players, rules.lives), ","),
      fmt::join(std::vector<std::string>(rules.players, "practice"), ","),
      move_time / std::chrono::milliseconds{1});
}

MatchLines::MatchLines(std::uint64_t match_id, const MatchSetup& setup, const MatchView& view)
    : match_id_{match_id},
      seat_{setup.seat},
      players_{setup.rules.players},
      alphabet_{setup.rules.alphabet},
      seed_{setup.seed},
      names_{encoded_names(setup.names)},
      word_keys_{word_keys(view.words())} {}

std::string MatchLines::question(const Round& round, const Scoreboard& scoreboard) const {
  std::string line = fmt::format("{} {} match={} round={} seat={} players={} seed={}",
                                 round.is_challenged() ? "word" : "move", or_dash(round.sequence),
                                 match_id_, round.number, index(seat_), players_, seed_);
  if (round.seats.size() != players_) line += fmt::format(" players_left={}", round.seats.size());
  if (round.opening_length() > 0) line += fmt::format(" opening={}", round.opening_length());
  for (const char* before = " lives="; const Seat seat : SeatSet::first(players_)) {
    line += fmt::format("{}{}", std::exchange(before, ","), scoreboard.lives(seat));
  }
  return fmt::format("{} opener={} names={}{}", line, index(round.opener), names_, word_keys_);
}

std::string MatchLines::verdict(const Verdict& verdict, const MatchView& view) {
  if (view.rules().no_repeats && verdict.ended_by_word()) word_keys_ = word_keys(view.words());
  const Round& round = verdict.round;
  std::string line = fmt::format(
      "verdict {} match={} round={} seat={} loser={} reason={} word={} lives={} opener={}",
      or_dash(round.sequence), match_id_, round.number, index(seat_), index(verdict.loser),
      to_string(verdict.reason), or_dash(verdict.word), view.scoreboard().lives(verdict.loser),
      index(round.opener));
  if (view.rules().variant.allows_prefix()) {
    line += " sequences=" + or_dash(round.opening());
    round.replay([&](const Round& past, Move move) {
      if (!move.is_challenge()) line += ',' + or_dash(move.applied_to(past.sequence));
    });
  }
  return line + '\n';
}

std::string MatchLines::or_dash(const Sequence& letters) const {
  return letters.empty() ? "-" : alphabet_.decode(letters);
}

}  // namespace ghost::bot
