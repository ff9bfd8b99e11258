// Bots that answer one request at a time, on a fake clock.

#include <boost/test/unit_test.hpp>

#include "tests/server_sim/scripted_bots.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

/// It takes its requests in order, and starts on each when it has answered the last.
struct SerialBot : ScriptedBot {
  using ScriptedBot::ScriptedBot;

  std::deque<v1::Request> requests;
  net::Time done_at = net::never;
};

struct SerialTournament {
  SerialTournament(std::size_t count, sim::RunSettings settings)
      : plan{.rules = {.lives = 2},
             .matches_per_table = 4,
             .entrants = std::vector<Entrant>(count)},
        server{plan, recorder, {count}, settings} {
    while (bots.size() < count) {
      v1::BotMessage hello = ScriptedBot::hello("bot" + std::to_string(bots.size()));
      hello.mutable_hello()->clear_features();
      bots.emplace_back(server.lobby, now).join(hello);
    }
  }

  void play(const std::function<net::Duration(const SerialBot&)>& thinking_time) {
    for (const net::Time end = now + 24h; !server.lobby.finished() && now < end;) {
      pass_time(server.lobby, now, 10ms);
      for (SerialBot& bot : bots) step(bot, thinking_time);
      const auto is_thinking = [](const SerialBot& bot) { return !bot.requests.empty(); };
      most_thinking =
          std::max<std::size_t>(most_thinking, std::ranges::count_if(bots, is_thinking));
    }
    BOOST_REQUIRE(server.lobby.finished());
  }

  void step(SerialBot& bot,
            const std::function<net::Duration(const SerialBot&)>& thinking_time) const {
    if (now >= bot.done_at && !bot.link.closed) {
      const v1::Request request = bot.requests.front();
      bot.requests.pop_front();
      bot.done_at = net::never;
      if (request.kind() == v1::Request::KIND_WORD) {
        bot.reply(request.id(), v1::Reply::ACTION_WORD);
      } else {
        bot.reply(
            request.id(),
            request.sequence().size() < 2 ? v1::Reply::ACTION_LETTER : v1::Reply::ACTION_CHALLENGE,
            "q");
      }
    }
    for (const v1::ServerMessage& message : bot.link.take<v1::ServerMessage>()) {
      if (message.has_request()) bot.requests.push_back(message.request());
      if (message.has_request()) BOOST_REQUIRE(message.request().time_left_us() == 1'000'000U);
      if (message.has_ping() && !bot.link.closed)
        bot.send(proto::pong_to<v1::BotMessage>(message.ping()));
    }
    if (bot.done_at == net::never && !bot.requests.empty()) bot.done_at = now + thinking_time(bot);
  }

  int forfeits() const {
    int count = 0;
    for (const auto& [number, match] : recorder.matches) {
      for (const Verdict& verdict : match.verdicts) count += is_forfeit(verdict.reason) ? 1 : 0;
    }
    return count;
  }

  net::Time now = start_time;
  TournamentPlan plan;
  MemoryRecorder recorder;
  Server server;
  std::list<SerialBot> bots;
  std::size_t most_thinking = 0;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(fair_clocks)

BOOST_AUTO_TEST_CASE(a_bot_that_answers_within_the_move_time_never_loses_on_time) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random{seed};
    const std::size_t cores = 1 + random.below(3);
    SerialTournament tournament{2 + random.below(3U),
                                {.concurrency = 1 + random.below(40U), .max_thinking = cores}};
    tournament.play([&](const SerialBot& /*bot*/) { return random.below(970) * 1ms; });
    BOOST_TEST(tournament.forfeits() == 0, "seed " << seed);
    BOOST_TEST(tournament.most_thinking <= cores, "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(one_overrun_costs_one_round_and_the_late_reply_is_kept) {
  SerialTournament tournament{2, {}};
  int requests = 0;
  tournament.play([&](const SerialBot& /*bot*/) { return ++requests == 1 ? 2500ms : 900ms; });
  BOOST_TEST(tournament.forfeits() == 1);
  const auto& rejected = tournament.recorder.matches.at(0).rejected;
  BOOST_REQUIRE(rejected.size() == 1U);
  BOOST_TEST((rejected[0].round == 0 && rejected[0].text.starts_with("letter 'q' after 2.5")),
             rejected[0].text);
}

BOOST_AUTO_TEST_CASE(a_bot_that_never_answers_is_waited_for_only_once) {
  SerialTournament tournament{2, {}};
  tournament.play(
      [&](const SerialBot& bot) { return &bot == &tournament.bots.front() ? 48h : 0h; });
  BOOST_TEST(tournament.forfeits() == 8);
  BOOST_TEST((tournament.now - start_time < 8s + 3s + 500ms));
}

BOOST_AUTO_TEST_CASE(a_crash_costs_the_round_that_was_asked_about_however_long_the_restart_takes) {
  SerialTournament tournament{2, {}};
  pass_time(tournament.server.lobby, tournament.now, 0s);
  tournament.bots.front().hang_up();
  tournament.server.tournament->matches().on_crash(BotId{0}, tournament.now);
  tournament.bots.pop_front();
  for (const net::Time back = tournament.now + 1min; tournament.now < back;) {
    pass_time(tournament.server.lobby, tournament.now, 100ms);
    tournament.step(tournament.bots.front(), [](const SerialBot& /*bot*/) { return 0s; });
  }
  tournament.bots.emplace_back(tournament.server.lobby, tournament.now)
      .join(ScriptedBot::hello("bot0"));
  tournament.play([](const SerialBot& /*bot*/) { return 0s; });
  BOOST_TEST(tournament.forfeits() == 1);
}

BOOST_AUTO_TEST_CASE(a_name_that_looks_blank_or_like_another_is_refused) {
  MemoryRecorder recorder;
  const TournamentPlan plan;
  Server server{plan, recorder, {5}};
  std::list<ScriptedBot> bots;
  const auto refusal_for = [&](const std::string& name) {
    return bots.emplace_back(server.lobby, start_time)
        .join(ScriptedBot::hello(name, name))
        .refusal()
        .reason();
  };
  BOOST_TEST(refusal_for("Zo\u00eb") == v1::Refusal::REASON_UNSPECIFIED);
  BOOST_TEST(refusal_for("Zoe\u0308") == v1::Refusal::REASON_NAME_TAKEN);
  BOOST_TEST(refusal_for("Z\u200do\u00eb") == v1::Refusal::REASON_NAME_TAKEN);
  BOOST_TEST(refusal_for("\u3164\u2800") == v1::Refusal::REASON_BAD_NAME);
  bots.front().hang_up();
  BOOST_TEST(refusal_for("Zoe\u0308") == v1::Refusal::REASON_UNSPECIFIED);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
