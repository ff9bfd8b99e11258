// `ghost-bot analyze`: who can force what from one position.

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/commands/analysis_report.hpp"
#include "bot/commands/commands.hpp"
#include "bot/commands/time_limit.hpp"
#include "common/cli/game_options.hpp"
#include "common/cli/house_word_options.hpp"
#include "common/cli/progress.hpp"
#include "common/text/spelling.hpp"
#include "engine/analysis/odds.hpp"
#include "engine/rules/words_in_play.hpp"
#include "engine/words/familiarity.hpp"

namespace ghost::bot {
namespace {

/// The rarest level of the words that most people know.
constexpr int familiar_level = 35;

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

/// Rating every word of a list takes longer than solving it. So this goes through the common
/// English words instead, and stops once each move has its line.
std::vector<Line> familiar_lines(const Solver& solver, const Analysis& analysis,
                                 const SearchLimits& limits) {
  LineFinder finder{solver, analysis.moves, analysis.outcomes, limits};
  const Alphabet& alphabet = solver.words().alphabet();
  if (!alphabet.folds() || alphabet.name() == "en") {
    read_scowl(familiar_level, [&](std::string_view word, int) { return finder.offer(word); });
  }
  return std::move(finder).finish();
}

class AnalyzeCommand final : public cli::Command {
 public:
  cli::About about() const override {
    return {"analyze",
            "[SEQUENCE] [options]",
            "Show who can force what from a position",
            "Solves the position exactly. A move is safe if the player who makes it cannot lose "
            "after it, even if all others play against that player. Each move comes with a word "
            "that shows its outcome. Player 1 played the first letter.",
            {"ghost-bot analyze", "ghost-bot analyze gho --players 3 --against random,minimax",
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
                 "add each move's chance of losing against random, contest or minimax; a list "
                 "with commas names the other players in turn",
                 "", [this](std::string_view names) { opponents_ = parse_opponents(names); }});
    options.flag("memorize", memorize_, "add a short list of words that is enough never to lose");
    options.duration("time-limit", time_limit_, "for each search; what it leaves is marked unknown",
                     std::chrono::milliseconds{1});
  }

  cli::ExitStatus run(const cli::Context& context) override {
    check_opponents();
    AnalysisReport report;
    report.rules = rules_;
    report.is_familiar_only = familiar_;
    report.wants_list = memorize_;
    report.sequence = rules_.variant.written(spell_checked(rules_.alphabet, sequence_));
    const HouseWords house = house_words_.read(rules_.alphabet);

    const Dictionary listed{words_.read(context.log, rules_.alphabet).words, rules_.min_length};
    std::optional<Familiarity> familiarity;
    if (familiar_ || memorize_) familiarity.emplace(listed, Commonness::from_scowl());
    std::optional<Dictionary> familiar;
    if (familiar_) {
      if (!familiarity->is_english()) {
        context.log.warning(
            "which words are familiar is estimated from their spelling, since the list is not "
            "English or the package scowl is missing");
      }
      familiar.emplace(familiarity->words_up_to(familiar_level), rules_.min_length);
    }
    MatchTrie words{familiar ? *familiar : listed, rules_.players};
    apply_house_words(words, house);
    report.word_count = words.word_count(words.root());
    if (report.word_count == 0) {
      throw InputError{words_.path,
                       fmt::format("has no {}word of {} letters or more{}; lower --min-length or "
                                   "give other words",
                                   familiar_ ? "familiar " : "", rules_.min_length,
                                   house.banned.empty() ? "" : " that is not banned")};
    }

    solve(Solver{rules_.variant, words}, familiarity, report);
    fmt::print("{}", context.json ? report.json() : report.text());
    const auto unknown = report.unknown_parts();
    if (unknown.empty()) return cli::ExitStatus::done;
    context.log.error(
        "the search reached its limit of time or memory, and left {} unknown; raise --time-limit, "
        "or give a longer sequence or fewer words",
        fmt::join(unknown, " and "));
    return cli::ExitStatus::failed;
  }

 private:
  void check_opponents() const {
    if (std::ssize(opponents_) > 1 && std::ssize(opponents_) != rules_.players - 1) {
      throw InputError{fmt::format(
          "--against names {} strategies; with --players {} give one for all, or one for each "
          "other player",
          opponents_.size(), rules_.players)};
    }
    if (!opponents_.empty() && !rules_.variant.only_appends()) {
      throw InputError{"--against", "works only in ghost"};
    }
  }

  /// Each search has the time limit and a progress bar of its own.
  SearchLimits limits_for(std::string_view things) const {
    return {.max_steps = std::numeric_limits<std::uint64_t>::max(),
            .should_stop = stop_within(time_limit_),
            .on_progress = [things, bar = std::make_shared<cli::Progress>()](double done) {
              bar->show(static_cast<std::uint64_t>(100 * done), 100, things);
            }};
  }

  void solve(const Solver& solver, const std::optional<Familiarity>& familiarity,
             AnalysisReport& report) const {
    report.analysis = analyze(solver, report.sequence, limits_for("of the search"));
    const Analysis& analysis = report.analysis;
    if (analysis.kind != PositionKind::open) return;
    report.lines = familiar_lines(solver, analysis, limits_for("of a line"));
    if (!opponents_.empty()) {
      const auto table = seat_opponents(opponents_, rules_.players, analysis.mover);
      for (const Continuation& move : analysis.moves) {
        report.chances_of_losing.emplace_back(chance_of_losing(
            solver.words(), solver.words().find(move.sequence.view()), table, analysis.mover));
      }
    }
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
  std::vector<LetterPolicy> opponents_;
  bool familiar_ = false;
  bool memorize_ = false;
  std::chrono::nanoseconds time_limit_ = std::chrono::minutes{2};
};

}  // namespace

std::unique_ptr<cli::Command> analyze_command() {
  return std::make_unique<AnalyzeCommand>();
}

}  // namespace ghost::bot
