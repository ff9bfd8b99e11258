#include "server_sim/run/tournament_setup.hpp"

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

/// A stored tournament goes on with its own words, whatever the default list is by now.
WordList words_for(const TournamentOptions& options, const std::optional<ResultsFile>& file,
                   const cli::Log& log) {
  const TournamentPlan* const stored = file ? file->stored_plan() : nullptr;
  const Alphabet& alphabet = options.plan.rules.alphabet;
  if (file && stored != nullptr && options.game.words.is_default() &&
      stored->rules.alphabet == alphabet) {
    return file->stored_words();
  }
  return options.game.words.read(log, alphabet).words;
}

TournamentPlan plan_of(const TournamentOptions& options, const cli::Options& given,
                       const WordList& words, const TournamentPlan* stored) {
  TournamentPlan plan = options.plan;
  plan.dictionary_hash = net::to_hex(net::sha256(words.text()));
  // 53 bits, so that JSON readers that use doubles keep the seed exact.
  if (!given.given("seed")) plan.seed = stored != nullptr ? stored->seed : net::random_seed() >> 11;
  plan.shared_deals = stored == nullptr || stored->shared_deals;
  if (plan.title.empty() && stored != nullptr) plan.title = stored->title;
  return plan;
}

}  // namespace

TournamentSetup::TournamentSetup(const TournamentOptions& its_options, const cli::Context& context)
    : options{its_options},
      log{context.log},
      file{claim_database(options)},
      words{words_for(options, file, log)},
      game{options.plan.rules, words, options.plan.house_words},
      plan{plan_of(options, context.options, words, stored_plan())},
      jobs{gather_jobs(plan, options.cipher_file, words), words} {
  if (plan.distinct_openings) plan.opening_count = game.opening_count();
  for (int job = 0; job < jobs.size(); ++job) {
    if (plan.rules.disclosure == Disclosure::withheld && jobs[job].candidates.empty()) {
      throw InputError{"with --dictionary private, each cipher job must bring its own candidates"};
    }
  }
  if (options.resume && stored_plan() == nullptr && !plan.has_open_field()) {
    log.warning("{} holds no tournament yet, so a new one starts", options.database);
  }
}

void TournamentSetup::check_field_size(std::size_t bots) const {
  if (plan.sprt && bots != 2 && plan.format != Format::paired) {
    throw InputError{"--sprt", "compares exactly two bots, or the first bot with a --baseline"};
  }
  TournamentPlan trial = plan;
  trial.entrants.resize(bots);
  const Schedule schedule{trial};  // throws if there is none
  const std::uint64_t job_count = jobs.size();
  const std::uint64_t shares = std::max({schedule.deal_count(), job_count, std::uint64_t{1}});
  if (plan.shard && plan.shard->count > shares) {
    throw InputError{
        "--shard",
        fmt::format(
            "some of {} shards would have no deal to play; use at most {}, or raise --matches",
            plan.shard->count, shares)};
  }
}

}  // namespace ghost::sim
