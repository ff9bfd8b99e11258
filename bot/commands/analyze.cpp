// `ghost-bot analyze`: who can force what from one position.

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/commands/analysis_report.hpp"
#include "bot/commands/commands.hpp"
#include "bot/commands/time_limit.hpp"
#include "common/cli/game_options.hpp"
#include "common/cli/house_word_options.hpp"
#include "common/cli/progress.hpp"
#include "common/process/huge_pages.hpp"
#include "common/text/spelling.hpp"
#include "engine/analysis/familiar_lines.hpp"
#include "engine/strategy/catalog.hpp"
#include "engine/words/familiarity.hpp"

namespace ghost::bot {
namespace {

constexpr int samples_per_estimate = 400;

/// The strategies whose play depends only on the position.
constexpr std::array<std::string_view, 6> known_opponents{
    "casual-novice", "casual", "casual-expert", "random", "contest", "minimax"};

std::vector<std::string> parse_opponents(std::string_view names) {
  std::vector<std::string> opponents;
  for (const std::string_view name : split(names, ",")) {
    if (std::ranges::count(known_opponents, name) == 0) {
      throw InputError{
          fmt::format("{} is not one of {}", quote(name), fmt::join(known_opponents, ", "))};
    }
    opponents.emplace_back(name);
  }
  if (!opponents.empty()) return opponents;
  throw InputError{fmt::format("name one of {}", fmt::join(known_opponents, ", "))};
}

std::vector<int> parse_lives(std::string_view numbers) {
  std::vector<int> lives;
  for (const std::string_view number : split(numbers, ",")) {
    if (number == "0") throw InputError{"leave out a player who is out, and lower --players"};
    lives.push_back(parse_in_range(number, 1, max_lives));
  }
  return lives.empty() ? std::vector{parse_in_range(numbers, 1, max_lives)} : lives;
}

class AnalyzeCommand final : public cli::Command {
 public:
  cli::About about() const override {
    return {
        "analyze",
        "[SEQUENCE] [options]",
        "show who can force what from a position",
        "Solves the position exactly. A move is safe if the player who makes it cannot lose "
        "after it, even if all others play against that player. Each move comes with a word "
        "that shows its outcome. Player 1 played the first letter. What a search could not prove "
        "is marked unknown, and chances that are estimates say so.",
        {"ghost-bot analyze", "ghost-bot analyze gho --players 3 --against casual,minimax",
         "ghost-bot analyze que --players 3 --lives 1",
         "ghost-bot analyze era --variant superghost --ban opera",
         "ghost-bot analyze --familiar --min-length 3 --memorize"}};
  }

  void declare(cli::Options& options) override {
    options.positional("SEQUENCE", sequence_, "the letters so far; none by default");
    words_.declare(options);
    for (const char* rule : {"players", "min-length", "variant", "alphabet"}) {
      declare_rule(options, find_rule(rule), rules_);
    }
    house_words_.declare(options);
    options.flag("familiar", familiar_, "solve the game on only the words that most people know");
    options.add({"against", "FIELD",
                 fmt::format("add each move's chance of losing against one of {}; a list with "
                             "commas names the other players in turn",
                             fmt::join(known_opponents, ", ")),
                 "", [this](std::string_view names) { opponents_ = parse_opponents(names); }});
    options.add({"lives", "N[,N...]",
                 "add each player's chance of winning the match; give the lives of each from "
                 "player 1, or one number for all",
                 "", [this](std::string_view numbers) { lives_ = parse_lives(numbers); }});
    options.number("opening", opening_, 0, max_word_length - 1,
                   "with --lives: each later round starts with this many random letters");
    options.flag("no-repeats", no_repeats_,
                 "with --lives: a word that has ended a round is banned in later ones");
    options.flag("memorize", memorize_, "add a short list of words that is enough never to lose");
    options.duration("time-limit", time_limit_, "for each search; what it leaves is marked unknown",
                     std::chrono::milliseconds{1});
  }

  cli::ExitStatus run(const cli::Context& context) override {
    open_opponents();
    process::use_huge_pages();
    AnalysisReport report;
    report.rules = rules_;
    report.lives = lives_of_each_player();
    report.later_opening = opening_;
    report.is_familiar_only = familiar_;
    report.wants_odds = !opponents_.empty();
    report.is_against_casual = std::ranges::any_of(
        opponents_, [](std::string_view name) { return name.starts_with("casual"); });
    report.wants_list = memorize_;
    report.sequence = rules_.variant.written(spell_checked(rules_.alphabet, sequence_));
    const HouseWords house = house_words_.read(rules_.alphabet);

    const Game listed =
        game_on(words_.read(context.log, rules_.alphabet).words, house, words_.file());
    std::optional<Familiarity> familiarity;
    if (familiar_ || memorize_) familiarity.emplace(*listed.dictionary(), Commonness::from_scowl());
    if (familiar_ && familiarity) {
      solve(familiar_game(*familiarity, house, context), familiarity, report);
    } else {
      solve(listed, familiarity, report);
    }

    fmt::print("{}", context.json ? report.json() : report.text());
    const auto unknown = report.unknown_parts();
    if (unknown.empty()) return cli::ExitStatus::done;
    context.log.error(
        "the search reached its limit of time or memory, and left unknown: {}; raise --time-limit, "
        "or give a longer sequence or fewer words",
        fmt::join(unknown, ", "));
    return cli::ExitStatus::failed;
  }

 private:
  void open_opponents() {
    if (std::ssize(opponents_) > 1 && std::ssize(opponents_) != rules_.players - 1) {
      throw InputError{fmt::format(
          "--against names {} strategies; with --players {} give one for all, or one for each "
          "other player",
          opponents_.size(), rules_.players)};
    }
    for (const std::string& name : opponents_) {
      if (strategies_.contains(name)) continue;
      check_plays(name, rules_);
      strategies_[name] = make_strategy(name);
    }
  }

  /// Empty if only the round is to be solved.
  std::vector<int> lives_of_each_player() const {
    if (lives_.empty() && (opening_ > 0 || no_repeats_)) {
      throw InputError{fmt::format("--{} is about later rounds, so it needs --lives",
                                   opening_ > 0 ? "opening" : "no-repeats")};
    }
    if (lives_.size() == 1) return std::vector(rules_.players, lives_.front());
    if (lives_.empty() || std::ssize(lives_) == rules_.players) return lives_;
    throw InputError{fmt::format(
        "--lives has {} numbers; with --players {} give one for all, or one for each player",
        lives_.size(), rules_.players)};
  }

  /// An error names `source`, from which the words came.
  Game game_on(const WordList& words, const HouseWords& house, std::string_view source) const try {
    return {rules_, words, house};
  } catch (const InputError& error) {
    throw InputError{source, error.what()};
  }

  Game familiar_game(const Familiarity& familiarity, const HouseWords& house,
                     const cli::Context& context) const {
    if (!familiarity.is_english()) {
      context.log.warning(
          "which words are familiar is estimated from their spelling, since the list is not "
          "English or the package scowl is missing");
    }
    return game_on(familiarity.words_up_to(familiar_level), house, "--familiar");
  }

  /// Each search has the time limit and a progress bar of its own.
  SearchLimits limits_for(std::string_view things) const {
    return {.max_steps = std::numeric_limits<std::uint64_t>::max(),
            .should_stop = stop_within(time_limit_),
            .on_progress = [things, bar = std::make_shared<cli::Progress>()](double done) {
              bar->show(static_cast<std::uint64_t>(100 * done), 100, things);
            }};
  }

  OddsQuestion question_at(const Game& game, const Sequence& sequence) const {
    for (const auto& [name, strategy] : strategies_) strategy->enter(rules_, game.dictionary());
    OddsQuestion question{&game, sequence, {}};
    for (const std::string& name : opponents_) {
      question.opponents.push_back(strategies_.at(name).get());
    }
    return question;
  }

  std::optional<Odds> find_odds(const OddsQuestion& question) const {
    if (auto exact = exact_odds(question, limits_for("of the chances"))) return exact;
    return estimated_odds(question, samples_per_estimate, limits_for("of the rounds to play"));
  }

  std::optional<MatchOdds> find_match_odds(const OddsQuestion& round,
                                           const std::vector<int>& lives) const {
    Rules later_rules = rules_;
    later_rules.opening = opening_;
    later_rules.no_repeats = no_repeats_;
    const Game later_rounds = round.game->with_rules(later_rules);
    MatchQuestion question{round, Scoreboard{rules_}, &later_rounds};
    for (const Seat seat : SeatSet::first(rules_.players)) {
      question.scoreboard.set_lives(seat, lives[index(seat)]);
    }
    if (auto solved = solved_match_odds(question)) return solved;
    return estimated_match_odds(question, samples_per_estimate,
                                limits_for("of the matches to play"));
  }

  void solve(const Game& game, const std::optional<Familiarity>& familiarity,
             AnalysisReport& report) const {
    MatchTrie words = game.words();
    words.set_players(rules_.players);
    const Solver solver{rules_.variant, words};
    report.word_count = words.word_count(words.root());
    report.analysis = analyze(solver, report.sequence, limits_for("of the search"));
    const Analysis& analysis = report.analysis;
    const OddsQuestion question = question_at(game, report.sequence);
    if (!report.lives.empty()) report.match_odds = find_match_odds(question, report.lives);
    if (analysis.kind != PositionKind::open) return;
    report.lines = familiar_lines(solver, analysis, limits_for("of a line"));
    if (report.wants_odds) report.odds = find_odds(question);
    const std::optional<int> turn = analysis.first_safe_turn(rules_.players);
    if (memorize_ && turn && familiarity) {
      const auto rarity = [&](std::string_view word) { return familiarity->level(word); };
      report.list = words_to_memorize(solver, report.sequence, *turn, rarity,
                                      limits_for("of the search for a short list"));
    }
  }

  std::string sequence_;
  cli::WordOptions words_;
  cli::HouseWordOptions house_words_;
  Rules rules_;
  std::vector<std::string> opponents_;
  std::map<std::string, std::unique_ptr<Strategy>> strategies_;  // of `opponents_`, each once
  std::vector<int> lives_;
  int opening_ = 0;
  bool no_repeats_ = false;
  bool familiar_ = false;
  bool memorize_ = false;
  std::chrono::nanoseconds time_limit_ = std::chrono::minutes{2};
};

}  // namespace

std::unique_ptr<cli::Command> analyze_command() {
  return std::make_unique<AnalyzeCommand>();
}

}  // namespace ghost::bot
