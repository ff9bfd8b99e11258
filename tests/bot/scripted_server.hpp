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
    proto::write(Rules{.lives = 100}, rules);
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

  v1::ServerMessage tournament_start(
      const std::string& text = few_words().text(),
      const std::string& hash = net::sha256(few_words().text())) const {
    v1::ServerMessage message;
    v1::TournamentStart& start = *message.mutable_tournament_start();
    *start.mutable_rules() = rules;
    start.mutable_dictionary()->set_sha256(hash);
    start.mutable_dictionary()->set_size(text.size());
    return message;
  }

  /// Hands out `text` as the words, if the bot asks. Returns whether it did.
  bool provide_words(const std::string& text = few_words().text()) {
    host.run_tasks();
    const auto sent = heard();
    if (sent.empty() || !sent.back().has_dictionary_request()) return false;
    v1::ServerMessage message;
    message.mutable_dictionary_chunk()->set_sha256(sent.back().dictionary_request().sha256());
    for (std::size_t offset = 0; offset < text.size(); offset += proto::max_frame_bytes / 2) {
      message.mutable_dictionary_chunk()->set_offset(offset);
      message.mutable_dictionary_chunk()->set_data(text.substr(offset, proto::max_frame_bytes / 2));
      send(message);
    }
    host.run_tasks();
    return true;
  }

  bool start_tournament(const std::string& text = few_words().text(),
                        const std::string& hash = net::sha256(few_words().text())) {
    send(tournament_start(text, hash));
    return provide_words(text);
  }

  /// The bot has seat 0 of match 1.
  void start_match() {
    welcome();
    start_tournament();
    send(match_start(1));
    heard();
  }

  /// Cuts the link, and takes the bot as far as Ready on the next.
  void reconnect() {
    hang_up();
    for (const std::size_t links = host.links.size(); host.links.size() == links;)
      wait(bot::Backoff::shortest);
    welcome();
    start_tournament();
  }

  /// A whole match, in which the other seat is late in every round.
  void win_match(std::uint64_t id, const std::string& opponent = "you") {
    v1::ServerMessage message = match_start(id);
    message.mutable_match_start()->set_names(1, opponent);
    send(message);
    for (int round = 0; std::cmp_less(round, rules.lives()); ++round) {
      message = verdict(round, "gn", 1, Reason::late);
      message.mutable_round_end()->set_match_id(id);
      message.mutable_round_end()->clear_played_by();
      send(message);
    }
    message.mutable_match_end()->set_match_id(id);
    send(message);
  }

  static v1::ServerMessage match_start(std::uint64_t id, std::uint32_t rounds_played = 0) {
    v1::ServerMessage message;
    message.mutable_match_start()->set_match_id(id);
    message.mutable_match_start()->set_rounds_played(rounds_played);
    message.mutable_match_start()->add_names("me");
    message.mutable_match_start()->add_names("you");
    return message;
  }

  /// Of match 1, in a round that seat 0 opened.
  static v1::ServerMessage verdict(int number, std::string_view sequence, int loser,
                                   Reason reason) {
    Round round{.seats = SeatSet::first(2), .number = number};
    round.append(sequence);
    v1::ServerMessage message;
    proto::write(Verdict{round, static_cast<Seat>(loser), reason}, {},
                 *message.mutable_round_end());
    message.mutable_round_end()->set_match_id(1);
    return message;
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

  v1::Rules rules;  // for the next tournament
  std::string logged;
  cli::Log log{"bot", cli::Level::info, cli::LogFormat::text,
               [this](std::string_view line) { logged += line; }};
  ManualHost host;
  bot::Session session;
};

}  // namespace ghost::test
