// Counts the heap allocations of a real session on a real socket while it answers moves.
#include <cstdlib>
#include <new>
#include <thread>

#include <boost/test/unit_test.hpp>

#include "bot/session/session.hpp"
#include "common/net/event_loop.hpp"
#include "engine/strategy/catalog.hpp"
#include "server_sim/check/checker.hpp"
#include "tests/engine/arena.hpp"
#include "tests/engine/small_games.hpp"
#include "tests/support/by_hand.hpp"

namespace {

thread_local std::uint64_t allocations = 0;

}  // namespace

// The other forms of new and delete go through these.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
  throw std::bad_alloc{};
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace ghost::test {
namespace {

using namespace std::chrono_literals;
using net::Time;

/// Notes the bot thread's count after each event that sent a reply.
class Counted final : public net::Endpoint {
 public:
  explicit Counted(bot::Session& session) : session_{&session} { counts.reserve(10'000); }

  void on_bytes(net::Link& link, std::string_view bytes, Time now) override {
    session_->on_bytes(link, bytes, now);
    counts.resize(session_->counts().replies, allocations);
  }
  void on_close(net::Link& /*link*/, const net::Disconnection& /*cause*/, Time /*now*/) override {
    closed_ = true;
  }
  void on_time(Time now) override { session_->on_time(now); }
  void on_stop_request(Time /*now*/) override {}
  Time next_wake() const override { return session_->next_wake(); }
  bool finished() const override { return closed_; }

  std::vector<std::uint64_t> counts;

 private:
  bot::Session* session_;
  bool closed_ = false;
};

/// Asks for each first move of many matches, which are all started beforehand.
void ask_for_moves(net::EventLoop& loop, int moves) {
  sim::ScriptedConnection connection{{[&loop](net::Endpoint& self) { loop.step(self); },
                                      net::Clock::now, [] { return std::nullopt; }}};
  sim::Checker checker{connection, {}, 1min};
  checker.choose_tournament({}, few_words());
  connection.await_connection(1min);
  checker.greet();
  checker.enter();
  std::vector<sim::CheckMatch> matches;
  for (int count = 0; count < moves; ++count) {
    const std::string_view word = checker.words()[count % checker.words().size()];
    matches.push_back(count % 7 == 0 ? checker.start(word.substr(0, 2), true)
                                     : checker.start(word.substr(0, count % 5)));
  }
  for (auto& match : matches) {
    connection.send(checker.request(match));
    checker.await_reply();
  }
  connection.hang_up();
  connection.pause(1ms);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_warm_bot_allocates_nothing_for_a_move) {
  constexpr int warm_up = 200;
  constexpr int moves = 1200;
  for (const std::string_view name : {default_strategy, std::string_view{"minimax"}}) {
    net::EventLoop server{net::EventLoop::Signals::leave};
    const net::Address address = server.listen({}, {}, [](auto /*warning*/) {});
    const auto strategy = make_strategy(name);
    const cli::Log log;
    std::optional<bot::Session> session;
    net::EventLoop loop{net::EventLoop::Signals::leave};
    loop.set_server(address, nullptr);
    Counted counted{session.emplace(bot::SessionSettings{.name = "me", .silence_limit = 1h},
                                    *strategy, loop, log)};
    {
      const std::jthread bot_thread{[&] { loop.run(counted); }};
      ask_for_moves(server, moves);
    }
    BOOST_REQUIRE(counted.counts.size() == std::size_t{moves});
    BOOST_TEST(counted.counts.front() > 0U);
    BOOST_TEST(counted.counts.back() - counted.counts[warm_up] == 0U, name);
  }
}

BOOST_AUTO_TEST_CASE(a_move_from_a_plan_for_the_whole_match_allocates_nothing) {
  struct CountedAgent final : Agent {
    std::optional<Reply> ask(const Referee& referee) override {
      const std::uint64_t before = allocations;
      const std::optional<Reply> reply = inner->ask(referee);
      if (referee.question() == Question::move) during_moves += allocations - before;
      return reply;
    }
    void on_verdict(const Referee& referee, const Verdict& verdict) override {
      inner->on_verdict(referee, verdict);
    }

    Agent* inner = nullptr;
    std::uint64_t during_moves = 0;
  } counted;

  const WordList words = american_words().sample(0.05, 1);
  Arena arena{{.players = 4, .lives = 2, .no_repeats = true}, words};
  for (const char* name : {"champion", "minimax", "champion"}) arena.add(make_strategy(name));
  arena.add(std::make_unique<PolicyStrategy>(last_safe_letter));
  arena.play(
      40, [](const Referee& /*referee*/) {},
      [&](Agent& ours) -> Agent& {
        counted.inner = &ours;
        return counted;
      });
  BOOST_TEST(counted.during_moves == 0U);
}

}  // namespace ghost::test
