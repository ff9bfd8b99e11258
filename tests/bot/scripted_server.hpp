// A bot's session, and a server for it that the test plays by hand.
#pragma once

#include "bot/session/session.hpp"
#include "common/net/crypto.hpp"
#include "proto/convert.hpp"
#include "tests/support/by_hand.hpp"

namespace ghost::test {

class ScriptedServer {
 public:
  explicit ScriptedServer(Strategy& strategy, bot::SessionSettings settings = {.name = "me"})
      : session{std::move(settings), strategy, host, log} {
    session.on_time(host.time);
  }

  RecordingLink& link() { return host.links.back(); }
  void send_bytes(std::string_view bytes) { session.on_bytes(link(), bytes, host.time); }
  void send(const v1::ServerMessage& message) {
    send_bytes(std::string{proto::encode_frame(message)});
  }
  void hang_up() { session.on_close(link(), {"it closed the connection"}, host.time); }
  void wait(net::Duration span) { pass_time(session, host.time, span); }

  /// What the bot has sent since the last call, apart from pings.
  std::vector<v1::BotMessage> heard() {
    auto messages = link().take<v1::BotMessage>();
    std::erase_if(messages, [](const v1::BotMessage& message) { return message.has_ping(); });
    return messages;
  }

  void welcome() {
    v1::ServerMessage message;
    message.mutable_welcome()->set_version(1);
    send(message);
  }

  /// Hands out `text` as the words, if the bot asks. Returns whether it did.
  bool start_tournament(const std::string& text = few_words().text(),
                        const std::string& hash = net::sha256(few_words().text())) {
    v1::ServerMessage message;
    v1::TournamentStart& start = *message.mutable_tournament_start();
    proto::write(Rules{.lives = 100}, *start.mutable_rules());
    start.mutable_dictionary()->set_sha256(hash);
    start.mutable_dictionary()->set_size(text.size());
    send(message);
    host.run_tasks();
    if (const auto sent = heard(); sent.empty() || !sent.back().has_dictionary_request())
      return false;
    message.mutable_dictionary_chunk()->set_sha256(hash);
    for (std::size_t offset = 0; offset < text.size(); offset += proto::max_frame_bytes / 2) {
      message.mutable_dictionary_chunk()->set_offset(offset);
      message.mutable_dictionary_chunk()->set_data(text.substr(offset, proto::max_frame_bytes / 2));
      send(message);
    }
    host.run_tasks();
    return true;
  }

  /// The bot has seat 0 of match 1.
  void start_match() {
    welcome();
    start_tournament();
    v1::ServerMessage message;
    message.mutable_match_start()->set_match_id(1);
    message.mutable_match_start()->add_names("me");
    message.mutable_match_start()->add_names("you");
    send(message);
    heard();
  }

  static v1::ServerMessage request(std::uint64_t id, std::string_view sequence,
                                   Question question = Question::move) {
    v1::ServerMessage message;
    v1::Request& request = *message.mutable_request();
    request.set_id(id);
    request.set_match_id(1);
    request.set_time_left_us(1'000'000);
    Round round{.seats = SeatSet::first(2)};
    round.append(sequence);
    if (question == Question::word) round.play(Move::challenge());
    proto::write(round, {}, request);
    return message;
  }

  void refuse(v1::Refusal::Reason reason, bool retry) {
    v1::ServerMessage message;
    message.mutable_refusal()->set_reason(reason);
    message.mutable_refusal()->set_message("because");
    message.mutable_refusal()->set_retry(retry);
    send(message);
  }

  std::string logged;
  cli::Log log{"bot", cli::Level::info, cli::LogFormat::text,
               [this](std::string_view line) { logged += line; }};
  ManualHost host;
  bot::Session session;
};

}  // namespace ghost::test
