#include "engine/contest/turn_format.hpp"

#include "engine/contest/contest_word.hpp"

namespace ghost {
namespace {

constexpr int shortest_contest_word = 4;

/// In a word of at most 64 letters, more players than that make no difference.
std::optional<int> parse_players(std::string_view line) {
  const bool is_negative = line.starts_with('-');
  if (is_negative || line.starts_with('+')) line.remove_prefix(1);
  if (line.empty() || line.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return is_negative ? 0 : parse_number<int>(line).value_or(max_word_length);
}

/// Whether exactly one filled line is left before the next scenario or the end.
bool only_a_sequence_is_left(TextFile& file) {
  const TextFile::Mark here = file.mark();
  const std::string_view first = file.next_filled_line().value_or("");
  const std::string_view second = file.peek_filled_line();
  file.rewind(here);
  return !first.empty() && !parse_players(first) && (second.empty() || parse_players(second));
}

WordList read_scenario_words(TextFile& file) {
  // An empty line at the top is a stray one only if words follow it.
  const std::string_view next = file.peek_filled_line();
  const bool has_words = !next.empty() && !parse_players(next) && !only_a_sequence_is_left(file);
  std::vector<std::string> words;
  auto line = has_words ? file.next_filled_line() : file.next_line();
  for (; line && !line->empty(); line = file.next_line()) {
    words.push_back(contest_word(file, *line, "an empty line or a word"));
  }
  return WordList{{words.begin(), words.end()}};
}

std::string read_sequence(TextFile& file) {
  const auto line = only_a_sequence_is_left(file) ? file.next_filled_line() : file.next_line();
  if (!line) throw file.error("the input ends before the empty line and the sequence");
  return contest_word(file, *line, "a sequence");
}

}  // namespace

std::optional<Scenario> read_scenario(TextFile& file) {
  const bool is_first = file.line_number() == 0;
  const auto line = file.next_filled_line();
  if (!line) return std::nullopt;
  const auto players = parse_players(*line);
  if (!players) {
    throw file.error(fmt::format("expected the number of players, but found {}{}", quote(*line),
                                 is_first ? "" : "; note that an empty line ends a list of words"));
  }
  if (*players < 2) return std::nullopt;
  return Scenario{*players, read_scenario_words(file), read_sequence(file)};
}

std::string answer_scenario(const Scenario& scenario, ShortWords short_words,
                            Preference preference) {
  const Trie counted{scenario.words, short_words == ShortWords::count ? 1 : shortest_contest_word};
  const NodeId node = counted.find(scenario.sequence);
  if (node == no_node || counted.is_word(node) || counted.letters(node).empty()) return "Challenge";

  const Dictionary dictionary{scenario.words, shortest_contest_word};
  const MatchTrie words{dictionary};
  const auto letter =
      contest_letter(words, words.find(scenario.sequence), scenario.players, preference);
  return letter ? std::string{*letter} : "Bluff";
}

}  // namespace ghost
