// `ghost-bot analyze`: who can force what from one position.

#include <algorithm>

#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/commands/commands.hpp"
#include "common/cli/game_options.hpp"
#include "common/text/table.hpp"
#include "engine/analysis/analysis.hpp"

namespace ghost::bot {
namespace {

namespace json = boost::json;

std::vector<LetterPolicy> parse_opponents(std::string_view names) {
  std::vector<LetterPolicy> opponents;
  for (const std::string_view name : split(names, ",")) {
    const auto* const found = std::ranges::find(baselines, name, &NamedPolicy::name);
    if (found == baselines.end()) {
      throw InputError{fmt::format("{} is not random, contest or minimax", quote(name))};
    }
    opponents.push_back(found->letters);
  }
  if (opponents.empty()) throw InputError{"name a strategy: random, contest or minimax"};
  return opponents;
}

/// Users count players from 1.
std::vector<int> player_numbers(Turns turns) {
  std::vector<int> numbers;
  for (const int turn : turns) numbers.push_back(turn + 1);
  return numbers;
}

std::vector<std::string> safe_letters_of(const Analysis& analysis) {
  std::vector<std::string> letters;
  for (const LetterOutcome& outcome : analysis.letters) {
    if (outcome.safe) letters.emplace_back(1, outcome.letter);
  }
  return letters;
}

std::string_view outcome_name(const LetterOutcome& outcome) {
  if (outcome.finishes_word) return "word";
  return outcome.safe ? "safe" : "unsafe";
}

std::string_view kind_name(PositionKind kind) {
  if (kind == PositionKind::open) return "open";
  return kind == PositionKind::word ? "word" : "starts_no_word";
}

json::object letter_json(const LetterOutcome& outcome) {
  json::object letter{{"letter", std::string(1, outcome.letter)},
                      {"outcome", outcome_name(outcome)},
                      {"line", outcome.line},
                      {"loser", outcome.loser + 1}};
  if (outcome.chance_of_losing) letter["chance_of_losing"] = *outcome.chance_of_losing;
  return letter;
}

std::string letter_table(const std::vector<LetterOutcome>& letters) {
  std::vector<std::string> headings{"<Letter", "<Outcome", "<Line", "<Lost by"};
  if (letters.front().chance_of_losing) headings.emplace_back("Chance of losing");
  TextTable table{std::move(headings)};
  for (const LetterOutcome& outcome : letters) {
    table.add({std::string(1, outcome.letter), std::string{outcome_name(outcome)}, outcome.line,
               fmt::format("player {}", outcome.loser + 1),
               fmt::format("{:.1f}%", 100 * outcome.chance_of_losing.value_or(0))});
  }
  return table.render();
}

std::string listed(const auto& items) {
  return items.empty() ? "none" : fmt::format("{}", fmt::join(items, " "));
}

class AnalyzeCommand final : public cli::Command {
 public:
  cli::About about() const override {
    return {"analyze",
            "[SEQUENCE] [options]",
            "Show who can force what from a position",
            "Solves the position exactly. A letter is safe if the player to move cannot lose after "
            "it, even if all others play against that player. Each letter comes with a word that "
            "shows its outcome. Player 1 played the first letter of the sequence.",
            {"ghost-bot analyze", "ghost-bot analyze gho --players 3 --against random,minimax",
             "ghost-bot analyze --words my-words.txt --min-length 3 --memorize"}};
  }

  void declare(cli::Options& options) override {
    options.positional("SEQUENCE", sequence_, "the letters so far; none by default");
    words_.declare(options);
    for (const char* rule : {"players", "min-length"})
      declare_rule(options, find_rule(rule), rules_);
    options.add({"against", "FIELD",
                 "add each letter's chance of losing against random, contest or minimax; a list "
                 "with commas names the other players in turn",
                 "",
                 [this](std::string_view names) { analysis_.opponents = parse_opponents(names); }});
    options.flag("memorize", analysis_.memorize,
                 "add the smallest list of words that is enough never to lose");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    check_position();
    sequence_ = to_lower(sequence_);
    const Dictionary dictionary{words_.read(context.log).words, rules_.min_length};
    if (dictionary.word_count() == 0) {
      throw InputError{words_.path, fmt::format("has no word of {} letters or more; lower "
                                                "--min-length or give other words",
                                                rules_.min_length)};
    }
    const Analysis analysis = analyze(MatchTrie{dictionary, rules_.players}, sequence_, analysis_);
    if (context.json) {
      fmt::print("{}\n", json::serialize(as_json(analysis, dictionary.word_count())));
    } else {
      print(analysis, dictionary.word_count());
    }
    return cli::ExitStatus::done;
  }

 private:
  void check_position() const {
    if (!is_spellable(to_lower(sequence_))) {
      throw InputError{fmt::format("{} is not a sequence: give at most {} letters a-z",
                                   quote(sequence_), max_word_length)};
    }
    if (std::ssize(analysis_.opponents) > 1 &&
        std::ssize(analysis_.opponents) != rules_.players - 1) {
      throw InputError{fmt::format(
          "--against names {} strategies; with --players {} give one for all, or one for each "
          "other player",
          analysis_.opponents.size(), rules_.players)};
    }
  }

  json::object as_json(const Analysis& analysis, std::size_t word_count) const {
    json::array letters;
    for (const LetterOutcome& outcome : analysis.letters) letters.push_back(letter_json(outcome));
    json::object result{
        {"words", word_count},
        {"players", rules_.players},
        {"min_length", rules_.min_length},
        {"sequence", sequence_},
        {"position", kind_name(analysis.kind)},
        {"to_move", analysis.mover + 1},
        {"can_be_forced_to_lose", json::value_from(player_numbers(analysis.doomed))},
        {"safe_letters", json::value_from(safe_letters_of(analysis))},
        {"letters", letters}};
    if (analysis_.memorize) result["memorize"] = nullptr;
    if (const auto& list = analysis.to_memorize) {
      result["memorize"] = {{"player", list->turn + 1}, {"words", json::value_from(list->words)}};
    }
    return result;
  }

  void print(const Analysis& analysis, std::size_t word_count) const {
    fmt::print("Words: {}. Players: {}. Player {} {}.\n", with_commas(word_count), rules_.players,
               analysis.mover + 1,
               sequence_.empty() ? "opens" : fmt::format("moves after '{}'", sequence_));
    if (analysis.kind != PositionKind::open) {
      fmt::print("'{}' {}: challenge, and player {} loses.\n", sequence_,
                 analysis.kind == PositionKind::word ? "is a word" : "starts no word",
                 analysis.doomed.front() + 1);
      return;
    }
    fmt::print("Players who can be forced to lose: {}\nSafe letters: {}\n\n{}",
               listed(player_numbers(analysis.doomed)), listed(safe_letters_of(analysis)),
               letter_table(analysis.letters));
    if (std::ssize(analysis.letters) < alphabet_size) fmt::print("Any other letter is a bluff.\n");
    if (const auto& list = analysis.to_memorize) {
      fmt::print("\nWords for player {} to memorize: {}\n{}\n", list->turn + 1, list->words.size(),
                 fmt::join(list->words, "\n"));
    } else if (analysis_.memorize) {
      fmt::print("\nNo list of words makes any player safe.\n");
    }
  }

  std::string sequence_;
  cli::WordOptions words_;
  Rules rules_;
  AnalysisOptions analysis_;
};

}  // namespace

std::unique_ptr<cli::Command> analyze_command() {
  return std::make_unique<AnalyzeCommand>();
}

}  // namespace ghost::bot
