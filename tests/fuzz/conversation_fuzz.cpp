// Real bots and a real server play, while the fuzzer spoils, drops, repeats and delays what either
// side says. Neither may crash, hang or throw.
#include <fuzzer/FuzzedDataProvider.h>

#include "bot/session/session.hpp"
#include "engine/strategy/catalog.hpp"
#include "tests/server_sim/scripted_bots.hpp"

namespace ghost::test {
namespace {

/// `usual`, with random bytes merged into its body or now and then in place of the whole frame.
std::string spoil(const proto::Message& usual, FuzzedDataProvider& input) {
  std::string body = usual.SerializeAsString();
  switch (input.ConsumeIntegralInRange(0, 63)) {
    case 63: return input.ConsumeRandomLengthString(64);
    case 60:
    case 61:
    case 62: {
      // A field that comes twice is merged, so this changes only some of the body's own fields.
      const std::string change = input.ConsumeRandomLengthString(100);
      body += body.substr(0, 1) + static_cast<char>(change.size()) + change;
      break;
    }
    case 59: body = input.ConsumeRandomLengthString(300); break;
    default: break;
  }
  return proto::varint(static_cast<std::uint32_t>(body.size())) + body;
}

class Conversation {
 public:
  explicit Conversation(FuzzedDataProvider& input) : input_{&input}, plan_{draw_plan(input)} {
    for (const Entrant& entrant : plan_.entrants) {
      Caller& caller = callers_.emplace_back();
      caller.strategy = make_strategy(callers_.size() == 1 ? default_strategy : "contest");
      caller.session.emplace(
          bot::SessionSettings{
              .name = entrant.name, .resume_key = "key", .word_sources = {.own_words = few_words}},
          *caller.strategy, caller.host, server_.log);
    }
  }

  void play() {
    for (int turn = 0; turn < 200 && input_->remaining_bytes() > 0 && !server_.lobby.finished();
         ++turn) {
      now_ += std::chrono::milliseconds{
          input_->ConsumeBool() ? 30 * input_->ConsumeIntegral<std::uint8_t>() : 0};
      server_.lobby.on_time(now_);
      for (Caller& caller : callers_) exchange(caller);
    }
  }

 private:
  struct Caller {
    ManualHost host;
    std::unique_ptr<Strategy> strategy;
    std::optional<bot::Session> session;
    std::list<RecordingLink> server_ends;  // one for each of the host's links
  };

  static TournamentPlan draw_plan(FuzzedDataProvider& input) {
    TournamentPlan plan{
        .rules = {.players = input.ConsumeIntegralInRange(2, 3),
                  .lives = 2,
                  .opening = input.ConsumeIntegralInRange(0, 1),
                  .disclosure = input.ConsumeBool() ? Disclosure::open : Disclosure::withheld,
                  .no_repeats = input.ConsumeBool()},
        .matches_per_table = 3,
        .ciphers = {.jobs_per_bot = 1},
        .entrants = {{"a"}, {"b"}, {"c"}}};
    plan.entrants.resize(plan.rules.players);
    return plan;
  }

  static sim::EntrySettings entry_of(const TournamentPlan& plan) {
    sim::EntrySettings entry{plan.entrants.size()};
    for (const Entrant& entrant : plan.entrants) entry.names.push_back(entrant.name);
    return entry;
  }

  template <class Envelope>
  void relay(RecordingLink& from, net::Endpoint& receiver, RecordingLink& to) {
    for (const Envelope& message : from.take<Envelope>()) {
      const int outcome = input_->ConsumeIntegralInRange(0, 31);
      for (int copies = outcome < 30 ? 1 : 2 * (outcome - 30); copies > 0; --copies) {
        if (!to.closed && !receiver.finished())
          receiver.on_bytes(to, spoil(message, *input_), now_);
      }
    }
    if (from.closed && !std::exchange(to.closed, true) && !receiver.finished())
      receiver.on_close(to, {}, now_);
  }

  void exchange(Caller& caller) {
    bot::Session& session = *caller.session;
    caller.host.time = now_;
    if (!session.finished()) session.on_time(now_);
    if (!session.finished()) caller.host.run_tasks();
    if (server_.lobby.finished()) return;
    if (caller.server_ends.size() < caller.host.links.size()) {
      server_.lobby.on_accept(caller.server_ends.emplace_back(), now_);
    }
    relay<v1::BotMessage>(caller.host.links.back(), server_.lobby, caller.server_ends.back());
    relay<v1::ServerMessage>(caller.server_ends.back(), session, caller.host.links.back());
  }

  FuzzedDataProvider* input_;
  net::Time now_ = start_time;
  TournamentPlan plan_;
  MemoryRecorder recorder_;
  Server server_{plan_, recorder_, entry_of(plan_)};
  std::list<Caller> callers_;
};

}  // namespace
}  // namespace ghost::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input{data, size};
  ghost::test::Conversation{input}.play();
  return 0;
}
