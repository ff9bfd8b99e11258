#include "bot/commands/analysis_report.hpp"

#include <cmath>

#include <boost/json/value.hpp>
#include <boost/json/value_from.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/json_text.hpp"
#include "common/text/table.hpp"

namespace ghost::bot {
namespace {

using Texts = std::vector<std::string>;

/// Users count players from 1.
std::vector<int> player_numbers(Turns turns) {
  std::vector<int> numbers;
  for (const int turn : turns) numbers.push_back(turn + 1);
  return numbers;
}

int loser_number(const Line& line, const Rules& rules) {
  return (line.word.size() - 1) % rules.players + 1;
}

std::string joined(const auto& items) {
  return fmt::format("{}", fmt::join(items, " "));
}

Texts sequences_of(const Line& line, const Alphabet& alphabet) {
  Texts texts;
  for (const Sequence& sequence : line.sequences) texts.push_back(alphabet.decode(sequence));
  return texts;
}

Texts moves_with(Outcome outcome, const AnalysisReport& report) {
  Texts texts;
  for (std::size_t move = 0; move < report.analysis.moves.size(); ++move) {
    if (report.analysis.outcomes[move] != outcome) continue;
    texts.push_back(report.rules.alphabet.decode(report.analysis.moves[move].sequence));
  }
  return texts;
}

Texts safe_letters_of(const AnalysisReport& report) {
  LetterSet letters;
  for (std::size_t move = 0; move < report.analysis.moves.size(); ++move) {
    if (report.analysis.outcomes[move] != Outcome::safe) continue;
    letters.insert(report.analysis.moves[move].move.letter());
  }
  Texts texts;
  for (const char letter : letters) texts.emplace_back(report.rules.alphabet.decode(letter));
  return texts;
}

std::string outcome_name(const Analysis& analysis, std::size_t move) {
  if (analysis.moves[move].is_word) return "word";
  if (analysis.outcomes[move] == Outcome::unknown) return "unknown";
  return analysis.outcomes[move] == Outcome::safe ? "safe" : "unsafe";
}

std::string_view kind_name(PositionKind kind) {
  if (kind == PositionKind::open) return "open";
  return kind == PositionKind::word ? "word" : "starts_no_word";
}

boost::json::object move_json(const AnalysisReport& report, std::size_t move) {
  const Alphabet& alphabet = report.rules.alphabet;
  const Continuation& made = report.analysis.moves[move];
  const Line& line = report.lines[move];
  boost::json::object result{{"letter", alphabet.decode(made.move.letter())},
                             {"sequence", alphabet.decode(made.sequence)},
                             {"outcome", outcome_name(report.analysis, move)},
                             {"line", nullptr},
                             {"loser", nullptr},
                             {"play", boost::json::value_from(sequences_of(line, alphabet))}};
  if (!line.sequences.empty()) {
    result["line"] = alphabet.decode(line.word);
    result["loser"] = loser_number(line, report.rules);
  }
  if (report.wants_odds) result["chance_of_losing"] = nullptr;
  if (report.odds) result["chance_of_losing"] = report.odds->chances_of_losing[move];
  if (!report.lives.empty()) result["chance_of_winning"] = nullptr;
  if (report.match_odds) result["chance_of_winning"] = report.match_odds->by_move[move];
  return result;
}

void add_match_json(const AnalysisReport& report, boost::json::object& result) {
  result["lives"] = boost::json::value_from(report.lives);
  result["opening"] = report.later_opening;
  result["chances_of_winning"] = nullptr;
  const std::optional<MatchOdds>& odds = report.match_odds;
  if (!odds) return;
  result["chances_of_winning"] = boost::json::value_from(odds->by_seat);
  result["approximate"] = !odds->is_exact();
  if (!odds->solved_lives.empty())
    result["solved_with_lives"] = boost::json::value_from(odds->solved_lives);
  if (odds->sampled_matches) result["estimated_from_matches"] = *odds->sampled_matches;
}

std::string percent_text(double chance, bool is_exact) {
  return is_exact ? fmt::format("{:.1f}%", 100 * chance)
                  : fmt::format("about {:.0f}%", 100 * chance);
}

std::string losing_text(const std::optional<Odds>& odds, std::size_t move) {
  return odds ? percent_text(odds->chances_of_losing[move], !odds->rounds) : "unknown";
}

std::string winning_text(const std::optional<MatchOdds>& odds, std::size_t move) {
  return odds ? percent_text(odds->by_move[move], odds->is_exact()) : "unknown";
}

/// Half of a 95% interval in percentage points, where it is widest.
double margin_of(int samples) {
  return std::ceil(98 / std::sqrt(samples));
}

/// Each player's chance, and every way in which it is approximate.
std::string match_text(const AnalysisReport& report) {
  if (report.lives.empty()) return "";
  const std::optional<MatchOdds>& odds = report.match_odds;
  if (!odds) return "\nChances of winning the match: unknown\n";
  TextTable table{{"<Player", "Lives", "Chance of winning the match"}};
  for (std::size_t seat = 0; seat < report.lives.size(); ++seat) {
    table.add({std::to_string(seat + 1), std::to_string(report.lives[seat]),
               percent_text(odds->by_seat[seat], odds->is_exact())});
  }
  std::string text = '\n' + table.render();
  if (!odds->solved_lives.empty()) {
    text += fmt::format(
        "These are approximate: the scores are too many, so the lives {} were solved.\n",
        fmt::join(odds->solved_lives, ","));
  }
  if (odds->ignores_repeats) {
    text += "These are approximate: later rounds were solved as if no word were banned.\n";
  }
  if (const auto matches = odds->sampled_matches) {
    text += fmt::format(
        "These are approximate: {} cannot be solved, so {} matches were played after each move, "
        "with minimax in {}. That leaves a margin of about {} points.\n",
        report.is_against_casual ? "a casual player" : "a match of this size",
        with_commas(*matches), report.wants_odds ? "your seat" : "every seat", margin_of(*matches));
  }
  return text;
}

/// What the chances rest on.
std::string odds_text(const AnalysisReport& report) {
  const std::optional<Odds>& odds = report.odds;
  if (!odds) return "";
  const std::string_view knowledge = report.is_familiar_only || !report.is_against_casual
                                         ? ""
                                         : "The chances assume that you know every word. To leave "
                                           "out rare ones, add --familiar.\n";
  if (!odds->rounds) return std::string{knowledge};
  return fmt::format(
      "The chances are estimates, to about {} points. After each move, {} rounds were played with "
      "minimax in your seat.\n{}",
      margin_of(*odds->rounds), with_commas(*odds->rounds), knowledge);
}

/// In plain GHOST a letter names a move, and the word shows the whole play.
std::string move_table(const AnalysisReport& report) {
  const Alphabet& alphabet = report.rules.alphabet;
  const bool by_letter = report.rules.variant.only_appends();
  Texts headings{by_letter ? "<Letter" : "<Move", "<Outcome", "<Line", "<Lost by"};
  if (report.wants_odds) headings.emplace_back("Chance of losing");
  if (!report.lives.empty()) headings.emplace_back("Chance of winning the match");
  if (!by_letter) headings.emplace_back("<Play");
  TextTable table{std::move(headings)};
  for (std::size_t move = 0; move < report.lines.size(); ++move) {
    const Continuation& made = report.analysis.moves[move];
    const Line& line = report.lines[move];
    Texts cells{
        by_letter ? std::string{alphabet.decode(made.move.letter())}
                  : alphabet.decode(made.sequence),
        outcome_name(report.analysis, move), alphabet.decode(line.word),
        line.word.empty() ? "" : fmt::format("player {}", loser_number(line, report.rules))};
    if (report.wants_odds) cells.push_back(losing_text(report.odds, move));
    if (!report.lives.empty()) cells.push_back(winning_text(report.match_odds, move));
    if (!by_letter) cells.push_back(joined(sequences_of(line, alphabet)));
    table.add(std::move(cells));
  }
  return table.render();
}

std::string listed(const auto& items) {
  return items.empty() ? "none" : joined(items);
}

std::string safe_moves_text(const AnalysisReport& report) {
  const Texts unknown = moves_with(Outcome::unknown, report);
  if (!unknown.empty()) {
    return fmt::format("Moves proved safe so far: {}\nMoves not solved: {}\n",
                       listed(moves_with(Outcome::safe, report)), listed(unknown));
  }
  return report.rules.variant.only_appends()
             ? fmt::format("Safe letters: {}\n", listed(safe_letters_of(report)))
             : fmt::format("Safe moves: {}\n", listed(moves_with(Outcome::safe, report)));
}

std::string bluffs_text(const AnalysisReport& report) {
  const Rules& rules = report.rules;
  std::size_t legal = 0;
  rules.variant.for_each_move(report.sequence, rules.alphabet.letters(), [&](Move) { ++legal; });
  if (report.analysis.moves.size() == legal) return "";
  return fmt::format("Any other {} is a bluff.\n",
                     rules.variant.only_appends() ? "letter" : "move");
}

bool lacks_list(const AnalysisReport& report) {
  const Analysis& analysis = report.analysis;
  return report.wants_list && !report.list && analysis.kind == PositionKind::open &&
         (!analysis.doomed || analysis.first_safe_turn(report.rules.players));
}

/// In plain GHOST the words themselves show each move.
std::string advice_text(const WordsToMemorize& list, const Rules& rules) {
  if (rules.variant.only_appends()) return "";
  const std::string start =
      list.first_move ? fmt::format("Play '{}' now. ", rules.alphabet.decode(*list.first_move))
                      : "";
  return start + "At each turn some move toward these words is safe, but others may not be.\n";
}

std::string list_text(const AnalysisReport& report) {
  if (lacks_list(report)) return "\nWords to memorize: unknown\n";
  const auto& list = report.list;
  if (!list) return report.wants_list ? "\nNo list of words makes any player safe.\n" : "";
  return fmt::format("\nWords for player {} to memorize: {}{}\n{}\n{}", list->turn + 1,
                     list->words.size(), list->is_smallest ? "" : " (not proved smallest)",
                     fmt::join(report.rules.alphabet.decode(list->words), "\n"),
                     advice_text(*list, report.rules));
}

}  // namespace

std::vector<std::string_view> AnalysisReport::unknown_parts() const {
  std::vector<std::string_view> parts;
  if (!analysis.is_complete()) {
    parts.emplace_back("some outcomes");
  } else if (std::ranges::any_of(lines, [](const Line& line) { return line.word.empty(); })) {
    parts.emplace_back("some lines");
  }
  if (wants_odds && !odds && !analysis.moves.empty()) parts.emplace_back("the chances of losing");
  if (!lives.empty() && !match_odds) parts.emplace_back("the chances of winning");
  if (lacks_list(*this)) parts.emplace_back("the words to memorize");
  return parts;
}

std::string AnalysisReport::text() const {
  const std::string letters = rules.alphabet.decode(sequence);
  const std::string heading = fmt::format(
      "{}{}: {}. Players: {}. Player {} {}.\n",
      rules.variant == plain_ghost ? "" : fmt::format("Variant: {}. ", rules.variant.name),
      is_familiar_only ? "Familiar words" : "Words", with_commas(word_count), rules.players,
      analysis.mover + 1, sequence.empty() ? "opens" : fmt::format("moves after '{}'", letters));
  if (analysis.kind != PositionKind::open) {
    return fmt::format("{}'{}' {}: challenge, and player {} loses.\n{}", heading, letters,
                       analysis.kind == PositionKind::word
                           ? "is a word"
                           : fmt::format("{} no word", rules.variant.verb),
                       (sequence.size() - 1) % rules.players + 1, match_text(*this));
  }
  return fmt::format("{}Players who can be forced to lose: {}\n{}\n{}{}{}{}{}", heading,
                     analysis.doomed ? listed(player_numbers(*analysis.doomed)) : "unknown",
                     safe_moves_text(*this), move_table(*this), bluffs_text(*this),
                     odds_text(*this), match_text(*this), list_text(*this));
}

std::string AnalysisReport::json() const {
  using boost::json::value_from;
  boost::json::array moves;
  for (std::size_t move = 0; move < lines.size(); ++move) moves.push_back(move_json(*this, move));
  boost::json::object result{{"words", word_count},
                             {"players", rules.players},
                             {"min_length", rules.min_length},
                             {"variant", rules.variant.name},
                             {"alphabet", rules.alphabet.name()},
                             {"familiar", is_familiar_only},
                             {"sequence", rules.alphabet.decode(sequence)},
                             {"position", kind_name(analysis.kind)},
                             {"to_move", analysis.mover + 1},
                             {"complete", unknown_parts().empty()},
                             {"can_be_forced_to_lose", nullptr},
                             {"safe_letters", value_from(safe_letters_of(*this))},
                             {"safe_moves", value_from(moves_with(Outcome::safe, *this))},
                             {"unknown_moves", value_from(moves_with(Outcome::unknown, *this))},
                             {"letters", moves}};
  if (analysis.doomed) {
    result["can_be_forced_to_lose"] = value_from(player_numbers(*analysis.doomed));
  }
  if (odds && odds->rounds) result["estimated_from_rounds"] = *odds->rounds;
  if (!lives.empty()) add_match_json(*this, result);
  if (wants_list) result["memorize"] = nullptr;
  if (list) {
    result["memorize"] = {{"player", list->turn + 1},
                          {"words", value_from(rules.alphabet.decode(list->words))},
                          {"smallest", list->is_smallest}};
    if (list->first_move) {
      result["memorize"].as_object()["first_move"] = rules.alphabet.decode(*list->first_move);
    }
  }
  return json_text(result) + '\n';
}

}  // namespace ghost::bot
