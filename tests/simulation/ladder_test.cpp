// Real bots on a real ladder and its file, through cuts, stalls, freezes, kills and absences.
#include <list>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "bot/session/session.hpp"
#include "tests/server_sim/ladder_server.hpp"
#include "tests/simulation/checks.hpp"
#include "tests/simulation/fake_world.hpp"
#include "tests/support/files.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

class LadderScenario {
 public:
  explicit LadderScenario(std::uint64_t seed) : world_{seed} {
    Random& random = world_.random;
    plan_.rules = {
        .players = 2 + random.below(2), .lives = 1 + random.below(2), .opening = random.below(2)};
    if (random.chance(0.2)) plan_.rules.variant = variants[random.below(variants.size())];
    plan_.seed = seed;
    bots_.resize(plan_.rules.players + random.below(3));
  }

  void play() {
    world_.weather = {.latency = world_.up_to(200ms),
                      .cuts = 0.02 * world_.random.fraction(),
                      .stalls = 0.002,
                      .splits = 0.3};
    start_server();
    for (std::size_t bot = 0; bot < bots_.size(); ++bot) start_bot(bot);
    for (int count = 0; count < 6; ++count) world_.after(world_.up_to(60s), [this] { strike(); });
    pass(60s);
    world_.weather = {.latency = world_.weather.latency};
    pass(90s);

    // Once all is quiet, every bot must play on, and without a flaw.
    const std::size_t in_the_storm = stored_.size();
    const std::vector<std::uint64_t> before = matches_heard_of();
    require(world_.run_until(
                [&] { return std::ranges::equal(before, matches_heard_of(), std::less{}); }, 20min),
            "a bot gets no more matches");
    kill_server(false);
    start_server();
    verify(in_the_storm);
  }

 private:
  struct Bot {
    FakeWorld::Process* process = nullptr;
    std::unique_ptr<bot::Session> session;
    std::uint64_t earlier_matches = 0;
  };

  static std::string name_of(std::size_t bot) { return fmt::format("bot{}", bot); }
  Strategy& strategy_of(std::string_view name) { return strategies_[name.at(3) % 2]; }

  void pass(net::Duration span) {
    bool is_over = false;
    world_.after(span, [&] { is_over = true; });
    world_.run_until(
        [&] {
          restart_replaced_bots();
          return is_over;
        },
        span);
  }

  std::vector<std::uint64_t> matches_heard_of() const {
    std::vector<std::uint64_t> counts;
    counts.reserve(bots_.size());
    for (const Bot& bot : bots_)
      counts.push_back(bot.earlier_matches + bot.session->counts().matches);
    return counts;
  }

  void start_server() {
    sim::LadderSettings settings{.settled_after = 6, .idle_rate = 8, .max_entrants = 20};
    settings.run.policy.waits_for_anyone = false;
    std::vector<sim::Login> logins;
    logins.reserve(bots_.size());
    for (std::size_t bot = 0; bot < bots_.size(); ++bot)
      logins.push_back({name_of(bot), name_of(bot)});
    settings.lobby.authenticator.invite_only(logins);
    server_process_ = &world_.spawn();
    server_.emplace(plan_, folder_.path("ladder.db"), settings, *server_process_);
    server_->ladder.watch([this](const MatchRecord& match) { stored_.push_back(match); });
    server_->ladder.open({}, world_.now());
    server_process_->run(server_->lobby);
    world_.listen(*server_process_);
  }

  void kill_server(bool silently) {
    server_process_->kill(silently);
    server_.reset();
  }

  void start_bot(std::size_t number) {
    Bot& bot = bots_[number];
    if (bot.session) bot.earlier_matches += bot.session->counts().matches;
    bot.process = &world_.spawn();
    const bot::SessionSettings settings{.name = name_of(number),
                                        .version = std::to_string(world_.random.below(2)),
                                        .token = name_of(number),
                                        .resume_key = std::to_string(world_.random.next()),
                                        .seed = world_.random.next(),
                                        .max_matches = world_.random.below(3U)};
    bot.session =
        std::make_unique<bot::Session>(settings, strategy_of(settings.name), *bot.process, log_);
    bot.process->run(*bot.session);
  }

  void restart_replaced_bots() {
    for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
      const auto& failure = bots_[bot].session->failure();
      if (!failure) continue;
      require(failure->find("REASON_REPLACED") != std::string::npos, "a bot gave up");
      bots_[bot].process->kill(false);
      start_bot(bot);
    }
  }

  void strike() {
    Random& random = world_.random;
    const std::size_t bot = random.below(bots_.size());
    switch (random.below(4)) {
      case 0: return bots_[bot].process->freeze(world_.up_to(30s));
      case 1: return server_process_->freeze(world_.up_to(20s));
      case 2:
        bots_[bot].process->kill(random.chance(0.5));
        return world_.after(world_.up_to(30s), [this, bot] {
          bots_[bot].process->kill(false);
          start_bot(bot);
        });
      default: kill_server(random.chance(0.5)); start_server();
    }
  }

  void verify(std::size_t in_the_storm) {
    const sim::Tally& tally = server_->results.tally();
    const std::vector<Entrant>& entrants = tally.plan().entrants;
    require(tally.matches() == stored_.size(), "a match is lost or doubled");
    require(agrees_with_recount(tally, *server_->database), "the totals are not the matches'");

    const MatchSeeds seeds{tally.plan()};
    for (std::size_t position = 0; position < stored_.size(); ++position) {
      const MatchRecord& match = stored_[position];
      const auto read = server_->database->match(match.fixture.number);
      require(read && read->verdicts == match.verdicts &&
                  read->fixture.seating == match.fixture.seating,
              "a stored match has changed");
      const Flaws flaws = replay(match, server_->game, seeds, [&](BotId bot) -> Strategy& {
        return strategy_of(entrants[index(bot)].name);
      });
      require(flaws.forfeits == 0 || position < in_the_storm, "a round was forfeited");
    }

    std::map<std::string, std::uint64_t> stored_for;
    for (std::size_t bot = 0; bot < entrants.size(); ++bot) {
      stored_for[entrants[bot].login_name()] += tally.bots()[bot].totals().matches;
    }
    const std::vector<std::uint64_t> heard = matches_heard_of();
    for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
      require(heard[bot] <= stored_for[name_of(bot)], "a bot heard of a match that is not stored");
    }
  }

  FakeWorld world_;
  TempFolder folder_;
  TournamentPlan plan_{.format = Format::ladder, .matches_per_table = 0};
  cli::Log log_;
  std::array<BaselineStrategy, 2> strategies_{BaselineStrategy{Baseline::random},
                                              BaselineStrategy{Baseline::minimax}};
  std::optional<LadderServer> server_;
  FakeWorld::Process* server_process_ = nullptr;
  std::vector<MatchRecord> stored_;
  std::vector<Bot> bots_;
};

/// Quick guests on a ladder that never settles, beside guests that take 0.8 s of their second.
class SlowBotScenario {
 public:
  static constexpr std::size_t quick_bots = 3;

  SlowBotScenario(int seats, std::size_t slow_bots, std::uint32_t max_matches) {
    plan_.rules = {.players = seats, .lives = 1, .opening = 1};
    world_.weather = {.latency = 10ms};
    sim::LadderSettings settings{.settled_after = UINT32_MAX};
    settings.lobby.authenticator.admit_strangers();
    FakeWorld::Process& process = world_.spawn();
    server_.emplace(plan_, folder_.path("ladder.db"), settings, process);
    server_->ladder.watch([this](const MatchRecord& match) {
      const auto is_quick = [&](BotId bot) { return entrant(bot).name.starts_with("quick"); };
      if (std::ranges::all_of(match.fixture.seating, is_quick)) ++quick_matches;
    });
    server_->ladder.open({}, world_.now());
    process.run(server_->lobby);
    world_.listen(process);
    for (std::size_t bot = 0; bot < quick_bots + slow_bots; ++bot) {
      const bool is_quick = bot < quick_bots;
      const bot::SessionSettings own{.name = fmt::format("{}{}", is_quick ? "quick" : "slow", bot),
                                     .resume_key = std::to_string(bot),
                                     .max_matches = is_quick ? max_matches : 0,
                                     .delay = is_quick ? 0ms : 800ms};
      FakeWorld::Process& host = world_.spawn();
      host.run(sessions_.emplace_back(own, strategy_, host, log_));
    }
    world_.run_until([] { return false; }, 2min);
  }

  const sim::Tally& tally() const { return server_->results.tally(); }

  int quick_matches = 0;

 private:
  const Entrant& entrant(BotId bot) const { return tally().plan().entrants[index(bot)]; }

  FakeWorld world_{1};
  TempFolder folder_;
  TournamentPlan plan_{.format = Format::ladder, .matches_per_table = 0};
  cli::Log log_;
  BaselineStrategy strategy_{Baseline::random};
  std::optional<LadderServer> server_;
  std::list<bot::Session> sessions_;
};

}  // namespace

BOOST_AUTO_TEST_CASE(slow_bots_get_rated_and_leave_quick_ones_their_pace) {
  for (const auto& [seats, max_matches] : {std::pair{2, 0U}, {3, 0U}, {2, 1U}}) {
    const int alone = SlowBotScenario{seats, 0, max_matches}.quick_matches;
    for (const std::size_t slow_bots : {1, 12}) {
      const SlowBotScenario scenario{seats, slow_bots, max_matches};
      BOOST_TEST_INFO_SCOPE(seats << " seats, " << slow_bots << " slow, at most " << max_matches);
      BOOST_TEST(scenario.quick_matches >= 0.8 * alone);
      for (const sim::Rating& rating : sim::rank_bots(scenario.tally()).ratings) {
        BOOST_TEST(rating.is_bounded());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(ladders_survive_a_faulty_world) {
  const auto play = [](std::uint64_t seed) { LadderScenario{seed}.play(); };
  BOOST_TEST(for_each_seed(10, play) > 0U);
}

}  // namespace ghost::test
