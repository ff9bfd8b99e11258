#include "bot/session/line_protocol.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/rules/rule_table.hpp"

namespace ghost::bot {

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
      seed_{setup.seed} {
  for (const auto* list : {&setup.house_words.allowed, &setup.house_words.banned}) {
    for (const std::string& word : *list) note_changed_word(word, view.words());
  }
}

std::string MatchLines::question(const Round& round) const {
  std::string line = fmt::format("{} {} match={} round={} seat={} players={} seed={}",
                                 round.is_challenged() ? "word" : "move", or_dash(round.sequence),
                                 match_id_, round.number, index(seat_), players_, seed_);
  if (round.seats.size() != players_) line += fmt::format(" players_left={}", round.seats.size());
  if (round.opening_length() > 0) line += fmt::format(" opening={}", round.opening_length());
  if (!allowed_.empty())
    line += fmt::format(" allow={}", fmt::join(alphabet_.decode(allowed_), ","));
  if (!banned_.empty()) line += fmt::format(" ban={}", fmt::join(alphabet_.decode(banned_), ","));
  return line;
}

std::string MatchLines::verdict(const Verdict& verdict, const MatchView& view) {
  if (view.rules().no_repeats && verdict.ended_by_word())
    note_changed_word(verdict.word.view(), view.words());
  return fmt::format("verdict {} match={} round={} seat={} loser={} reason={} word={} lives={}\n",
                     or_dash(verdict.round.sequence), match_id_, verdict.round.number, index(seat_),
                     index(verdict.loser), to_string(verdict.reason), or_dash(verdict.word),
                     view.scoreboard().lives(verdict.loser));
}

std::string MatchLines::or_dash(const Sequence& letters) const {
  return letters.empty() ? "-" : alphabet_.decode(letters);
}

void MatchLines::note_changed_word(std::string_view word, const MatchTrie& words) {
  const Cursor at = words.find(word);
  const bool is_in_file = words.is_word({words.shared_node(at), at.length});
  std::vector<std::string>& list = is_in_file ? banned_ : allowed_;
  const auto place = std::ranges::lower_bound(list, word);
  const bool is_listed = place != list.end() && *place == word;
  const bool differs = words.is_word(at) != is_in_file;
  if (differs && !is_listed) list.emplace(place, word);
  if (!differs && is_listed) list.erase(place);
}

}  // namespace ghost::bot
