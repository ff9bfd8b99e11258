#include "bot/commands/analysis_report.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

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
  if (!report.chances_of_losing.empty()) {
    boost::json::value& chance = result["chance_of_losing"];
    if (const auto& known = report.chances_of_losing[move]) chance = *known;
  }
  return result;
}

/// In plain GHOST a letter names a move, and the word shows the whole play.
std::string move_table(const AnalysisReport& report) {
  const Alphabet& alphabet = report.rules.alphabet;
  const bool by_letter = report.rules.variant.only_appends();
  Texts headings{by_letter ? "<Letter" : "<Move", "<Outcome", "<Line", "<Lost by"};
  if (!report.chances_of_losing.empty()) headings.emplace_back("Chance of losing");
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
    if (!report.chances_of_losing.empty()) {
      const std::optional<double>& chance = report.chances_of_losing[move];
      cells.push_back(chance ? fmt::format("{:.1f}%", 100 * *chance) : "unknown");
    }
    if (!by_letter)
      cells.push_back(fmt::format("{}", fmt::join(sequences_of(line, alphabet), " ")));
    table.add(std::move(cells));
  }
  return table.render();
}

std::string listed(const auto& items) {
  return items.empty() ? "none" : fmt::format("{}", fmt::join(items, " "));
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

std::string list_text(const AnalysisReport& report) {
  if (lacks_list(report)) return "\nWords to memorize: unknown\n";
  const auto& list = report.list;
  if (!list) return report.wants_list ? "\nNo list of words makes any player safe.\n" : "";
  return fmt::format("\nWords for player {} to memorize: {}{}\n{}\n", list->turn + 1,
                     list->words.size(), list->is_smallest ? "" : " (not proved smallest)",
                     fmt::join(report.rules.alphabet.decode(list->words), "\n"));
}

}  // namespace

std::vector<std::string_view> AnalysisReport::unknown_parts() const {
  std::vector<std::string_view> parts;
  if (!analysis.is_complete()) {
    parts.emplace_back("some outcomes");
  } else if (std::ranges::any_of(lines, [](const Line& line) { return line.word.empty(); })) {
    parts.emplace_back("some lines");
  }
  if (std::ranges::count(chances_of_losing, std::optional<double>{}) > 0) {
    parts.emplace_back("some chances of losing");
  }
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
    return fmt::format("{}'{}' {}: challenge, and player {} loses.\n", heading, letters,
                       analysis.kind == PositionKind::word
                           ? "is a word"
                           : fmt::format("{} no word", rules.variant.verb),
                       (sequence.size() - 1) % rules.players + 1);
  }
  return fmt::format("{}Players who can be forced to lose: {}\n{}\n{}{}{}", heading,
                     analysis.doomed ? listed(player_numbers(*analysis.doomed)) : "unknown",
                     safe_moves_text(*this), move_table(*this), bluffs_text(*this),
                     list_text(*this));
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
  if (wants_list) result["memorize"] = nullptr;
  if (list) {
    result["memorize"] = {{"player", list->turn + 1},
                          {"words", value_from(rules.alphabet.decode(list->words))},
                          {"smallest", list->is_smallest}};
  }
  return boost::json::serialize(result) + '\n';
}

}  // namespace ghost::bot
