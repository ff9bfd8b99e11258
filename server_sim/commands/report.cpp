#include <filesystem>

#include <boost/json/value.hpp>

#include "common/store/database.hpp"
#include "common/store/settings.hpp"
#include "common/text/date.hpp"
#include "common/text/json_text.hpp"
#include "common/text/output_file.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/input_error.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/results/bot_report.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/results/csv.hpp"
#include "server_sim/results/summary.hpp"
#include "server_sim/web/feedback_folder.hpp"
#include "server_sim/web/report_page.hpp"

namespace ghost::sim {
namespace {

enum class Listing { summary, standings, matches, rounds, cipher_jobs };

Game game_of(const Database& database) {
  // A report draws no openings, and the words in a bot's own record may not have any.
  Rules rules = database.plan().rules;
  rules.opening = 0;
  return {rules, database.words(), database.plan().house_words};
}

Reviewer reviewer_of(const Database& database) {
  return {game_of(database), database.plan().rules};
}

std::string json_line(const boost::json::object& object) {
  return json_text(object) + '\n';
}

Tally count_results(const Database& database,
                    const std::function<void(const MatchRecord&)>& visit) {
  Tally tally{database.plan()};
  database.for_each_match([&](const MatchRecord& match) {
    tally.add(match);
    visit(match);
  });
  database.read_all_but_matches(tally);
  return tally;
}

std::string summary_output(const Tally& tally, bool json) {
  if (json) return json_line(summary_json(tally));
  std::string text = fmt::format("{}\n{}\nSettings:", summary_text(tally), details_text(tally));
  for (const auto& [name, value] : settings_of(tally.plan())) {
    if (!value.empty()) text += fmt::format(" {}={}", name, printable(value));
  }
  return text + '\n';
}

std::string match_output(const Database& database, const MatchRecord& match, bool json) {
  const Reviewer reviewer = reviewer_of(database);
  return json ? json_line(match_json(database.plan(), match, &reviewer))
              : match_text(database.plan(), match, &reviewer);
}

std::string bot_output(const Database& database, const std::string& name, bool json) {
  std::vector<Incident> absent;
  database.for_each_incident([&](const Incident& incident) {
    if (incident.kind == Incident::Kind::absent && incident.name == name) absent = {incident};
  });
  if (!absent.empty() && std::ranges::count(database.plan().entrants, name, &Entrant::name) == 0) {
    return json ? json_line({{"absent", absent_json(absent)}}) : absent_text(absent);
  }
  BotReport report{database.plan(), find_bot(database.plan(), name),
                   [&](std::uint64_t match) { return database.predates_rejected_replies(match); }};
  database.for_each_match([&](const MatchRecord& match) { report.add(match); });
  database.for_each_incident([&](const Incident& incident) { report.add(incident); });
  database.for_each_rating([&](const RatingPoint& point) { report.add(point); });
  const Game game = game_of(database);
  return json ? json_line(bot_report_json(report, &game)) : bot_report_text(report, game);
}

void print_all_matches(const Database& database) {
  const Reviewer reviewer = reviewer_of(database);
  database.for_each_match([&](const MatchRecord& match) {
    fmt::print("{}", json_line(match_json(database.plan(), match, &reviewer)));
  });
}

void print_csv(const Database& database, Listing listing) {
  const TournamentPlan& plan = database.plan();
  if (listing == Listing::standings) {
    const Game game = game_of(database);
    MoveReview review{game, plan.entrants.size()};
    fmt::print(
        "{}",
        standings_csv(count_results(database, [&](const MatchRecord& match) { review.add(match); }),
                      review));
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

/// Marks on moves would reveal a private dictionary's words, so pages have them only at the end.
bool has_secret_words(const Database& database) {
  const TournamentPlan& plan = database.plan();
  if (plan.rules.disclosure == Disclosure::open) return false;
  if (plan.shard || plan.has_open_field()) return true;
  return !count_results(database, [](const MatchRecord& /*match*/) {}).is_complete();
}

class ReportCommand : public cli::Command {
 public:
  cli::About about() const override {
    return {"report",
            "DB [options]",
            "show, replay and export a stored tournament",
            "Prints the standings and the cross-table from the file of a tournament, a ladder, "
            "a merge or a bot's own record. It only reads, and works while play goes on.",
            {"ghost-sim report club.db", "ghost-sim report club.db --match 12",
             "ghost-sim report club.db --bot casper --since 7d",
             "ghost-sim report contest.db --feedback pages",
             "ghost-sim report club.db --html club.html",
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
    options.text("feedback", "FOLDER", feedback_folder_,
                 "write a page there for each entrant, with its own log, forfeits and mistakes");
    options.add({"since", "WHEN", "read only the matches since then, as in 7d or 2025-03-01 (UTC)",
                 "", [this](auto text) { since_ = parse_date(text, current_date()); }});
    options.flag("all-matches", all_matches_, "print every match as a line of JSON");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    check_options(context);
    // A pager can hold up printing for ever, and a reader keeps a tournament from being resumed.
    // So nothing is printed while the file is open.
    if (all_matches_ || listing_ != Listing::summary) {
      Database database{path_, Sqlite::Access::read};
      take_snapshot(database);
      database.switch_to_copy();
      all_matches_ ? print_all_matches(database) : print_csv(database, listing_);
    } else if (!feedback_folder_.empty()) {
      Database database{path_, Sqlite::Access::read};
      take_snapshot(database);
      const Game game = game_of(database);
      const std::size_t pages =
          write_feedback(database, has_secret_words(database) ? nullptr : &game, feedback_folder_);
      context.log.info("wrote {} pages in {}", pages, feedback_folder_);
    } else {
      const auto [text, html] = report(context);
      fmt::print("{}", text);
      if (!html_path_.empty()) replace_file(html_path_, html);
    }
    return cli::ExitStatus::done;
  }

 private:
  struct Report {
    std::string text;
    std::string html;
  };

  void take_snapshot(Database& database) const {
    if (database.is_blank()) throw InputError{database.path(), "holds no tournament yet"};
    database.freeze();
    database.apply_labels(html_path_.empty() ? Audience::host : Audience::everyone);
    if (since_) database.leave_out_matches_before(*since_);
  }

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
    if (!feedback_folder_.empty() &&
        (csv || all_matches_ || reports || context.options.given("bot"))) {
      throw InputError{"--feedback", "goes with no other output"};
    }
    std::error_code missing;
    if (std::filesystem::equivalent(path_, html_path_, missing)) {
      throw InputError{"--html", "would overwrite the database; give another file"};
    }
    require_writable(html_path_);
  }

  Report report(const cli::Context& context) const {
    Database database{path_, Sqlite::Access::read};
    take_snapshot(database);
    if (context.options.given("bot")) return {bot_output(database, bot_, context.json)};
    std::string text;
    std::optional<MatchRecord> match;
    ReportPage page{database.plan().rules};
    if (context.options.given("match")) {
      match = database.match(match_);
      if (!match) throw InputError{path_, fmt::format("has no finished match {}", match_)};
      text = match_output(database, *match, context.json);
      if (html_path_.empty()) return {text};
      page.feature(*match);
    }
    const Tally tally = count_results(database, [&](const MatchRecord& next) {
      if (!html_path_.empty()) page.offer(next);
    });
    if (!match) text = summary_output(tally, context.json);
    if (html_path_.empty()) return {text};
    // Other shards may not have had these jobs yet.
    if (tally.is_complete() && !database.plan().shard)
      database.for_each_job([&](const CipherRecord& job) { page.offer(job); });
    const Reviewer reviewer = reviewer_of(database);
    return {text, page.html(tally, has_secret_words(database) ? nullptr : &reviewer)};
  }

  std::string path_;
  std::uint64_t match_ = UINT64_MAX;
  std::string bot_;
  std::string html_path_;
  std::string feedback_folder_;
  std::optional<std::chrono::sys_seconds> since_;
  Listing listing_ = Listing::summary;
  bool all_matches_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> report_command() {
  return std::make_unique<ReportCommand>();
}

}  // namespace ghost::sim
