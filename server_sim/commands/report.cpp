#include <filesystem>

#include <boost/json/serialize.hpp>

#include "common/store/database.hpp"
#include "common/store/settings.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/text_file.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/options/output_file.hpp"
#include "server_sim/results/bot_report.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/results/csv.hpp"
#include "server_sim/results/summary.hpp"
#include "server_sim/web/report_page.hpp"

namespace ghost::sim {
namespace {

enum class Listing { summary, standings, matches, rounds, cipher_jobs };

Game game_of(const Database& database) {
  return {database.plan().rules, database.words(), database.plan().house_words};
}

void print_line(const boost::json::object& object) {
  fmt::print("{}\n", boost::json::serialize(object));
}

Tally count_results(const Database& database, ReportPage* page = nullptr) {
  Tally tally{database.plan()};
  database.for_each_match([&](const MatchRecord& match) {
    tally.add(match);
    if (page != nullptr) page->offer(match);
  });
  database.for_each_job([&](const CipherRecord& job) { tally.add(job); });
  database.for_each_incident([&](const Incident& incident) { tally.add(incident); });
  database.for_each_rating([&](const RatingPoint& point) { tally.add(point); });
  return tally;
}

void print_summary(const Tally& tally, bool json) {
  if (json) return print_line(summary_json(tally));
  fmt::print("{}\n{}\nSettings:", summary_text(tally), details_text(tally));
  for (const auto& [name, value] : settings_of(tally.plan())) {
    if (!value.empty()) fmt::print(" {}={}", name, printable(value));
  }
  fmt::print("\n");
}

void print_match(const Database& database, const MatchRecord& match, bool json) {
  const Game game = game_of(database);
  if (json) return print_line(match_json(database.plan(), match, &game));
  fmt::print("{}", match_text(database.plan(), match, &game));
}

void print_bot(const Database& database, const std::string& name, bool json) {
  std::vector<Incident> absent;
  database.for_each_incident([&](const Incident& incident) {
    if (incident.kind == Incident::Kind::absent && incident.name == name) absent = {incident};
  });
  if (!absent.empty() && std::ranges::count(database.plan().entrants, name, &Entrant::name) == 0) {
    if (json) return print_line({{"absent", absent_json(absent)}});
    return fmt::print("{}", absent_text(absent));
  }
  BotReport report{database.plan(), find_bot(database.plan(), name),
                   [&](std::uint64_t match) { return database.predates_rejected_replies(match); }};
  database.for_each_match([&](const MatchRecord& match) { report.add(match); });
  database.for_each_incident([&](const Incident& incident) { report.add(incident); });
  database.for_each_rating([&](const RatingPoint& point) { report.add(point); });
  const Game game = game_of(database);
  if (json) return print_line(bot_report_json(report, &game));
  fmt::print("{}", bot_report_text(report, game));
}

void print_csv(const Database& database, Listing listing) {
  const TournamentPlan& plan = database.plan();
  if (listing == Listing::standings) {
    fmt::print("{}", standings_csv(count_results(database)));
  } else if (listing == Listing::cipher_jobs) {
    fmt::print("{}", jobs_csv_headings);
    database.for_each_job([&](const CipherRecord& job) { fmt::print("{}", job_csv(plan, job)); });
  } else {
    const bool by_round = listing == Listing::rounds;
    fmt::print("{}", by_round ? rounds_csv_headings : matches_csv_headings);
    database.for_each_match([&](const MatchRecord& match) {
      fmt::print("{}", by_round ? rounds_csv(plan, match) : match_csv(plan, match));
    });
  }
}

class ReportCommand : public cli::Command {
 public:
  cli::About about() const override {
    return {"report",
            "DB [options]",
            "show, replay and export a stored tournament",
            "Prints the standings and the cross-table of a tournament that 'run --db' or 'serve' "
            "has stored. It only reads, and works while the tournament runs.",
            {"ghost-sim report club.db", "ghost-sim report club.db --match 12",
             "ghost-sim report club.db --bot casper", "ghost-sim report club.db --html club.html",
             "ghost-sim report club.db --csv rounds > rounds.csv",
             "ghost-sim report club.db --all-matches > matches.jsonl"}};
  }

  void declare(cli::Options& options) override {
    options.positional("DB", path_, "the tournament's database");
    options.number("match", match_, 0, max_matches, "replay this match; the first is 0");
    options.text("bot", "NAME", bot_, "show this bot's record, forfeits and lost matches");
    options.text("html", "FILE", html_path_, "also write the report as one self-contained page");
    options.choice("csv", listing_,
                   {{"standings", Listing::standings},
                    {"matches", Listing::matches},
                    {"rounds", Listing::rounds},
                    {"cipher-jobs", Listing::cipher_jobs}},
                   "print this table as CSV");
    options.flag("all-matches", all_matches_, "print every match as a line of JSON");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    check_options(context);
    Database database{path_, Sqlite::Access::read};
    if (database.is_blank()) throw InputError{path_, "holds no tournament yet"};
    database.freeze();
    if (context.options.given("bot")) {
      print_bot(database, bot_, context.json);
    } else if (all_matches_) {
      const Game game = game_of(database);
      database.for_each_match(
          [&](const MatchRecord& match) { print_line(match_json(database.plan(), match, &game)); });
    } else if (listing_ != Listing::summary) {
      print_csv(database, listing_);
    } else {
      report(database, context);
    }
    return cli::ExitStatus::done;
  }

 private:
  void check_options(const cli::Context& context) const {
    if (path_.empty()) throw InputError{"give the database, as in 'ghost-sim report club.db'"};
    const bool csv = listing_ != Listing::summary;
    const bool reports = context.options.given("match") || !html_path_.empty();
    if (context.options.given("bot") && (csv || all_matches_ || reports)) {
      throw InputError{"--bot",
                       "prints one bot's report, so it does not go with --csv, --all-matches, "
                       "--match or --html"};
    }
    if ((csv && (reports || all_matches_ || context.json)) || (all_matches_ && reports)) {
      throw InputError{"--csv and --all-matches each print one table, and go with no other output"};
    }
    std::error_code missing;
    if (std::filesystem::equivalent(path_, html_path_, missing)) {
      throw InputError{"--html", "would overwrite the database; give another file"};
    }
    require_writable(html_path_);
  }

  void report(const Database& database, const cli::Context& context) const {
    std::optional<MatchRecord> match;
    ReportPage page{database.plan().rules};
    if (context.options.given("match")) {
      match = database.match(match_);
      if (!match) throw InputError{path_, fmt::format("has no finished match {}", match_)};
      print_match(database, *match, context.json);
      if (html_path_.empty()) return;
      page.feature(*match);
    }
    const Tally tally = count_results(database, html_path_.empty() ? nullptr : &page);
    if (!match) print_summary(tally, context.json);
    if (html_path_.empty()) return;
    // The page may be shared, and its bluff and blunder marks would reveal the referee's words.
    const bool is_over =
        tally.is_complete() && !tally.plan().shard && !tally.plan().has_open_field();
    const bool is_secret = tally.plan().rules.disclosure != Disclosure::open && !is_over;
    const Game game = game_of(database);
    replace_file(html_path_, page.html(tally, is_secret ? nullptr : &game));
  }

  std::string path_;
  std::uint64_t match_ = UINT64_MAX;
  std::string bot_;
  std::string html_path_;
  Listing listing_ = Listing::summary;
  bool all_matches_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> report_command() {
  return std::make_unique<ReportCommand>();
}

}  // namespace ghost::sim
