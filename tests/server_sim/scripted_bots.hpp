// A lobby with a tournament in it, and bots that the test plays by hand.
#pragma once

#include <map>

#include "proto/convert.hpp"
#include "server_sim/lobby/fixed_field.hpp"
#include "server_sim/tournament/tournament.hpp"
#include "tests/support/by_hand.hpp"

namespace ghost::test {

/// Keeps every record, and throws if one comes twice.
class MemoryRecorder final : public Recorder {
 public:
  void add(const MatchRecord& match) override {
    if (!matches.emplace(match.fixture.number, match).second)
      throw std::logic_error{"a match came twice"};
  }
  void add(const CipherRecord& job) override {
    if (!jobs.emplace(std::pair{job.bot, job.job}, job).second)
      throw std::logic_error{"a job came twice"};
  }
  bool has_match(std::uint64_t number) const override { return matches.contains(number); }
  bool has_job(BotId bot, int job) const override { return jobs.contains({bot, job}); }
  bool is_decided() const override { return false; }

  std::map<std::uint64_t, MatchRecord> matches;
  std::map<std::pair<BotId, int>, CipherRecord> jobs;
};

/// A server's state machines, put together as `serve` does it.
struct Server {
  Server(const TournamentPlan& plan, Recorder& recorder, sim::EntrySettings entry,
         sim::RunSettings run_settings = {})
      : words{few_words(plan.rules.alphabet)},
        game{plan.rules, words, plan.house_words},
        jobs{sim::make_jobs(plan.ciphers, words, plan.seed), words},
        field{std::move(entry), sim::DictionaryProvider{plan.rules, words, plan.move_time},
              [this, &plan, &recorder,
               run_settings](std::span<sim::Client* const> clients) -> sim::Activity& {
                return tournament.emplace(plan, game, jobs, run_settings, clients, recorder, log);
              },
              log} {}

  cli::Log log;
  WordList words;
  Game game;
  sim::CipherJobSet jobs;
  std::optional<sim::Tournament> tournament;
  sim::FixedField field;
  sim::Lobby& lobby = field.lobby();
};

class ScriptedBot {
 public:
  ScriptedBot(sim::Lobby& lobby, const net::Time& now) : lobby_{&lobby}, now_{&now} {
    lobby.on_accept(link, now);
  }

  void send_bytes(std::string_view bytes) { lobby_->on_bytes(link, bytes, *now_); }
  void send(const v1::BotMessage& message) {
    send_bytes(std::string{proto::encode_frame(message)});
  }
  void hang_up() {
    link.closed = true;
    lobby_->on_close(link, {"gone"}, *now_);
  }

  static v1::BotMessage hello(const std::string& name, const std::string& key = "key",
                              const std::string& token = "") {
    v1::BotMessage message;
    v1::Hello& hello = *message.mutable_hello();
    hello.set_version(1);
    hello.set_name(name);
    hello.set_resume_key(key);
    hello.set_token(token);
    hello.add_features(v1::FEATURE_CIPHER_PAIRS);
    hello.add_features(v1::FEATURE_CONCURRENT_REQUESTS);
    return message;
  }

  ScriptedBot& join(const v1::BotMessage& greeting) {
    send(greeting);
    v1::BotMessage ready;
    ready.mutable_ready();
    if (!link.closed) send(ready);
    return *this;
  }

  void reply(std::uint64_t id, v1::Reply::Action action, const std::string& text = "") {
    v1::BotMessage message;
    message.mutable_reply()->set_id(id);
    message.mutable_reply()->set_action(action);
    message.mutable_reply()->set_text(text);
    send(message);
  }
  /// To the latest request.
  void play(const std::string& letter) { reply(request().id(), v1::Reply::ACTION_LETTER, letter); }

  /// All messages of one kind so far.
  std::vector<v1::ServerMessage> got(v1::ServerMessage::BodyCase kind) {
    for (v1::ServerMessage& message : link.take<v1::ServerMessage>())
      received_.push_back(std::move(message));
    std::vector<v1::ServerMessage> found = received_;
    std::erase_if(found,
                  [kind](const v1::ServerMessage& message) { return message.body_case() != kind; });
    return found;
  }
  /// The latest of a kind, or an empty message.
  v1::ServerMessage last(v1::ServerMessage::BodyCase kind) {
    const auto found = got(kind);
    return found.empty() ? v1::ServerMessage{} : found.back();
  }
  v1::Request request() { return last(v1::ServerMessage::kRequest).request(); }
  v1::RoundEnd round_end() { return last(v1::ServerMessage::kRoundEnd).round_end(); }
  v1::Refusal refusal() { return last(v1::ServerMessage::kRefusal).refusal(); }

  void answer_ping() {
    if (!link.closed) send(proto::pong_to<v1::BotMessage>(last(v1::ServerMessage::kPing).ping()));
  }

  RecordingLink link;

 private:
  sim::Lobby* lobby_;
  const net::Time* now_;
  std::vector<v1::ServerMessage> received_;
};

}  // namespace ghost::test
