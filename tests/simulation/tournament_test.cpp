// The real bot and the real server, through cuts, stalls, splits, freezes and restarts.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "bot/line_bot/line_bot.hpp"
#include "bot/session/session.hpp"
#include "tests/server_sim/scripted_bots.hpp"
#include "tests/simulation/checks.hpp"
#include "tests/simulation/fake_line_bot.hpp"
#include "tests/simulation/fake_person.hpp"
#include "tests/simulation/fake_world.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;
using namespace sim;

struct FaultCounts {
  std::uint64_t links_cut = 0;
  std::uint64_t restarts = 0;
  std::uint64_t forfeits = 0;
  std::uint64_t stale_replies = 0;
};

class Scenario {
 public:
  Scenario(std::uint64_t seed, FaultCounts& faults) : world_{seed}, faults_{&faults} {
    Random& random = world_.random;
    plan_.rules = {.players = 2 + random.below(2),
                   .lives = 1 + random.below(3),
                   .opening = random.below(2),
                   .completion = random.chance(0.3) ? Completion::automatic : Completion::called,
                   .no_repeats = random.chance(0.5)};
    plan_.matches_per_table = 2 + random.below(4);
    plan_.seed = seed;
    if (random.chance(0.3)) plan_.rules.variant = variants[random.below(variants.size())];
    if (random.chance(0.2)) plan_.rules.alphabet = Alphabet{"uk"};
    if (plan_.rules.alphabet.is_a_to_z()) plan_.ciphers.jobs_per_bot = random.below(3);
    bots_.resize(plan_.rules.players + random.below(2));
    for (std::size_t bot = 0; bot < bots_.size(); ++bot)
      plan_.entrants.push_back({fmt::format("bot{}", bot)});
    uses_tokens_ = random.chance(0.5);
    run_settings_.concurrency = 1 + random.below(6);
    // With patient clocks no fault may cost a round; with usual ones, no fault may corrupt one.
    is_patient_ = random.chance(0.5);
    if (is_patient_) plan_.move_time = plan_.ciphers.time = run_settings_.policy.grace = 1h;
  }

  void play() {
    world_.weather = {.latency = world_.up_to(200ms),
                      .cuts = 0.03 * world_.random.fraction(),
                      .stalls = 0.003,
                      .splits = 0.3};
    start_server();
    for (std::size_t bot = 0; bot < bots_.size(); ++bot) start_bot(bot);
    const Duration storm = world_.up_to(60s);
    for (int count = world_.random.below(6); count > 0; --count) {
      world_.after(world_.up_to(storm), [this] { strike(); });
    }
    bool is_calm = false;
    world_.after(storm, [&] { is_calm = true; });
    world_.run_until([&] { return is_calm; }, storm);
    world_.weather = {.latency = world_.weather.latency};
    finish_and_verify(is_patient_);

    // The same bots, once all is quiet, must play the next tournament without a flaw.
    world_.after(30s, [&] { is_calm = false; });
    world_.run_until([&] { return !is_calm; }, 30s);
    ++plan_.seed;
    recorder_ = {};
    start_server();
    finish_and_verify(true);
    faults_->links_cut += world_.links_cut;
  }

 private:
  struct Bot {
    FakeWorld::Process* process = nullptr;
    std::unique_ptr<bot::Session> session;
  };

  bool is_plain() const {
    return plan_.rules.variant == plain_ghost && plan_.rules.alphabet.is_a_to_z();
  }

  BaselineStrategy& strategy_of(std::size_t bot) { return strategies_[bot % (is_plain() ? 3 : 2)]; }

  /// A line bot or a person, who plays as the strategy `contest` would.
  bool is_external(std::size_t bot) const { return bot == 2 && is_plain(); }

  void start_server() {
    EntrySettings settings{bots_.size()};
    std::vector<Login> logins;
    logins.reserve(plan_.entrants.size());
    for (const Entrant& entrant : plan_.entrants)
      logins.push_back({entrant.name, "t" + entrant.name});
    if (uses_tokens_) settings.lobby.authenticator = {logins, Authenticator::Naming::fixed};
    if (!recorder_.matches.empty()) {
      for (const Entrant& entrant : plan_.entrants) settings.names.push_back(entrant.name);
    }
    server_ = std::make_unique<Server>(plan_, recorder_, settings, run_settings_);
    server_process_ = &world_.spawn();
    server_process_->run(server_->lobby);
    world_.listen(*server_process_);
  }

  void start_bot(std::size_t number) {
    Bot& bot = bots_[number];
    const std::string& name = plan_.entrants[number].name;
    bot.process = &world_.spawn();
    bot::SessionSettings settings{name,
                                  "",
                                  "t" + name,
                                  std::to_string(world_.random.next()),
                                  world_.random.next(),
                                  world_.random.below(4U)};
    if (is_external(number)) settings.external_player = external_player(bot);
    bot.session = std::make_unique<bot::Session>(settings, strategy_of(number), *bot.process, log_);
    bot.process->run(*bot.session);
  }

  bot::ExternalPlayer::Factory external_player(Bot& bot) {
    if (world_.random.chance(0.5)) {
      FakePerson& person = people_.emplace_back(world_.random, *bot.process);
      return world_.random.chance(0.5) ? person.at_terminal() : person.at_page();
    }
    const auto start = [this, &bot](std::string_view words) -> net::Link& {
      return line_programs_.emplace_back(words, *bot.process, *bot.session);
    };
    return bot::LineBot::factory(
        {start, [](std::string_view /*remark*/) { require(false, "an answer was dropped"); }});
  }

  void strike() {
    Random& random = world_.random;
    const std::size_t bot = random.below(bots_.size());
    switch (random.below(4)) {
      case 0: return bots_[bot].process->freeze(world_.up_to(20s));
      case 1: return server_process_->freeze(world_.up_to(20s));
      case 2:
        bots_[bot].process->kill(random.chance(0.5));
        start_bot(bot);
        break;
      default:
        server_process_->kill(random.chance(0.5));
        // Some results had not reached the disk.
        std::erase_if(recorder_.matches, [&](const auto& /*match*/) { return random.chance(0.2); });
        start_server();
    }
    ++faults_->restarts;
  }

  /// A bot whose login is replaced by an older one of its own name stops, as it is told to.
  void restart_stopped_bots() {
    for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
      const auto& failure = bots_[bot].session->failure();
      if (!failure) continue;
      require(failure->find("REASON_REPLACED") != std::string::npos, "a bot gave up");
      bots_[bot].process->kill(false);
      start_bot(bot);
    }
  }

  void finish_and_verify(bool flawless) {
    require(world_.run_until(
                [this] {
                  restart_stopped_bots();
                  return server_->lobby.finished();
                },
                20min),
            "the tournament did not finish");
    server_process_->kill(false);
    faults_->stale_replies += server_->lobby.counts().stale_replies;

    const Schedule schedule{plan_};
    require(recorder_.matches.size() == schedule.size(), "a match is lost");
    require(recorder_.jobs.size() == bots_.size() * plan_.ciphers.jobs_per_bot, "a job is lost");
    for (const auto& [number, match] : recorder_.matches) verify(match, schedule, flawless);
    for (const auto& [key, job] : recorder_.jobs) {
      const bool takes_jobs = !is_external(index(job.bot));
      require(job.outcome == (takes_jobs ? CipherOutcome::correct : CipherOutcome::unplayed) ||
                  (!flawless && job.outcome != CipherOutcome::wrong),
              "a cipher job failed");
    }
  }

  void verify(const MatchRecord& match, const Schedule& schedule, bool flawless) {
    Fixture planned;
    schedule.look_up(match.fixture.number, planned);
    require(match.fixture.seating == planned.seating, "a match has the wrong seating");
    const Flaws flaws = replay(match, server_->game, schedule.seeds(),
                               [&](BotId bot) -> Strategy& { return strategy_of(index(bot)); });
    require(flaws.forfeits == 0 || !flawless, "a round was forfeited");
    require(flaws.quick_moves == 0 || !is_patient_, "a substitute had to answer");
    faults_->forfeits += flaws.forfeits;
  }

  FakeWorld world_;
  FaultCounts* faults_;
  TournamentPlan plan_;
  RunSettings run_settings_;
  bool uses_tokens_ = false;
  bool is_patient_ = false;
  cli::Log log_;
  std::array<BaselineStrategy, 3> strategies_{BaselineStrategy{Baseline::random},
                                              BaselineStrategy{Baseline::minimax},
                                              BaselineStrategy{Baseline::contest}};
  MemoryRecorder recorder_;
  std::unique_ptr<Server> server_;
  FakeWorld::Process* server_process_ = nullptr;
  std::list<FakeLineBot> line_programs_;
  std::list<FakePerson> people_;
  std::vector<Bot> bots_;
};

}  // namespace

BOOST_AUTO_TEST_CASE(tournaments_survive_a_faulty_world) {
  FaultCounts faults;
  const std::uint64_t count =
      for_each_seed(1, [&](std::uint64_t seed) { Scenario{seed, faults}.play(); });
  BOOST_TEST_MESSAGE(fmt::format("{} links cut, {} restarts, {} forfeits, {} stale replies",
                                 faults.links_cut, faults.restarts, faults.forfeits,
                                 faults.stale_replies));
  const bool saw_faults = faults.links_cut > 0 && faults.restarts > 0 && faults.forfeits > 0 &&
                          faults.stale_replies > 0;
  BOOST_TEST((saw_faults || count < 100));
}

}  // namespace ghost::test
