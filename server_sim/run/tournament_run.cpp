#include "server_sim/run/tournament_run.hpp"

#include <algorithm>

#include <boost/json/serialize.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server_sim/results/commentary.hpp"
#include "server_sim/results/summary.hpp"

namespace ghost::sim {
namespace {

std::optional<ResultsFile> claim_database(const TournamentOptions& options) {
  if (options.database.empty()) return std::nullopt;
  return ResultsFile{options.database, options.resume ? OpenMode::resume : OpenMode::create};
}

/// Also notes in `plan` how many jobs a file gave, and which file it was.
std::vector<CipherJob> gather_jobs(TournamentPlan& plan, const std::string& path,
                                   const WordList& words) {
  CipherPlan& ciphers = plan.ciphers;
  if (path.empty()) return make_jobs(ciphers, words, derive_seed(plan.seed, SeedUse::cipher, 0));

  std::vector<CipherJob> jobs = read_jobs(TextFile::open(path), ciphers, words);
  if (ciphers.jobs_per_bot > 0)
    jobs.resize(std::min<std::size_t>(jobs.size(), ciphers.jobs_per_bot));
  ciphers.jobs_per_bot = static_cast<int>(jobs.size());
  std::string content;
  for (const CipherJob& job : jobs) {
    content += fmt::format("{}:{}\n", job.ciphertext, fmt::join(job.candidates, " "));
  }
  ciphers.file_hash = net::to_hex(net::sha256(content));
  return jobs;
}

TournamentPlan plan_of(const TournamentOptions& options, const cli::Options& given,
                       const WordList& words, const TournamentPlan* stored) {
  TournamentPlan plan = options.plan;
  plan.dictionary_hash = net::to_hex(net::sha256(words.text()));
  // 53 bits, which every reader of JSON keeps whole.
  if (!given.given("seed")) plan.seed = stored != nullptr ? stored->seed : net::random_seed() >> 11;
  return plan;
}

boost::json::object nothing_played() {
  return {{"matches", 0},
          {"distinct_matches", 0},
          {"digest", ""},
          {"cipher_jobs", {{"submitted", 0}, {"correct", 0}}},
          {"bots", boost::json::array{}}};
}

}  // namespace

TournamentRun::TournamentRun(const TournamentOptions& options, const cli::Context& context)
    : options_{&options},
      context_{&context},
      words_{options.game.words.read(context.log).words},
      game_{options.plan.rules, words_, options.plan.house_words},
      file_{claim_database(options)},
      plan_{plan_of(options, context.options, words_, stored_plan())},
      jobs_{gather_jobs(plan_, options.cipher_file, words_), words_} {
  for (int job = 0; job < jobs_.size(); ++job) {
    if (plan_.rules.disclosure == Disclosure::withheld && jobs_[job].candidates.empty()) {
      throw InputError{"with --dictionary private, each cipher job must bring its own candidates"};
    }
  }
  if (options.resume && stored_plan() == nullptr) {
    log().warning("{} holds no tournament yet, so a new one starts", options.database);
  }
  if (options.http) {
    page_.emplace(options.http->host, options.http->port);
    log().info("watch it at {}", page_->url());
  }
  if (log().format() == cli::LogFormat::text && log().level() <= cli::Level::info)
    progress_.emplace();
}

void TournamentRun::check_field_size(std::size_t bots) const {
  if (plan_.sprt && bots != 2) throw InputError{"--sprt", "compares exactly two bots"};
  TournamentPlan trial = plan_;
  trial.entrants.resize(bots);
  const Schedule throws_if_impossible{trial};
}

void TournamentRun::begin(std::vector<Entrant> entrants) {
  if (results_) return;
  plan_.entrants = std::move(entrants);
  results_ = file_ ? std::make_unique<Results>(plan_, words_, std::move(*file_))
                   : std::make_unique<Results>(plan_);
  file_.reset();
  if (page_) page_->begin(plan_, game_, options_->database);
  const Tally& tally = results_->tally();
  matches_stored_before_ = tally.matches();
  log().info(
      "{} {} among {} bots{}", tally.matches() == 0 ? "playing" : "resuming",
      tally.planned_matches() == 1 ? "1 match" : with_commas(tally.planned_matches()) + " matches",
      plan_.entrants.size(),
      tally.matches() == 0 ? "" : fmt::format(", with {} stored", with_commas(tally.matches())));
}

void TournamentRun::add(const MatchRecord& match) {
  results_->add(match);
  if (page_) page_->add(match);
  if (match.fixture.number < options_->matches_to_show) to_show_[match.fixture.number] = match;
}

void TournamentRun::show_progress(const std::function<LiveStatus()>& status) {
  if (page_) page_->show(status(), results_ ? &results_->tally() : nullptr);
  if (!progress_ || !results_) return;
  const Tally& tally = results_->tally();
  progress_->show(tally.matches() - matches_stored_before_,
                  tally.planned_matches() - matches_stored_before_, "matches");
}

bool TournamentRun::conclude(const std::optional<LinkCounts>& links) {
  hide_progress();
  if (!results_) {
    log().info("stopped before the tournament began");
    if (context_->json) fmt::print("{}\n", boost::json::serialize(nothing_played()));
    return false;
  }
  results_->close();
  if (context_->json) {
    print_json(links);
  } else {
    print_text(links);
  }
  const bool is_complete = results_->tally().is_complete();
  if (!is_complete && !options_->database.empty()) {
    log().info("to finish it, give the same options with --db {} --resume", options_->database);
  }
  if (is_complete && page_) {
    std::fflush(stdout);
    page_->finish(results_->tally(), options_->linger);
  }
  return is_complete;
}

void TournamentRun::print_json(const std::optional<LinkCounts>& links) const {
  boost::json::object summary = summary_json(results_->tally());
  if (!options_->database.empty()) summary["db"] = options_->database;
  if (links) {
    summary["links"] = {{"logins", links->logins},
                        {"disconnects", links->disconnects},
                        {"broken_frames", links->broken_frames},
                        {"over_limit", links->over_limit},
                        {"refused", links->refused},
                        {"stale_replies", links->stale_replies}};
  }
  fmt::print("{}\n", boost::json::serialize(summary));
}

void TournamentRun::print_text(const std::optional<LinkCounts>& links) const {
  for (const auto& [number, match] : to_show_) fmt::print("{}\n", match_text(plan_, match, &game_));
  fmt::print("{}", summary_text(results_->tally()));
  if (links &&
      links->disconnects + links->broken_frames + links->over_limit + links->stale_replies > 0) {
    fmt::print("\nLinks lost: {}. Broken frames: {}. Dropped at a limit: {}. Stale replies: {}.\n",
               links->disconnects, links->broken_frames, links->over_limit, links->stale_replies);
  }
}

}  // namespace ghost::sim
