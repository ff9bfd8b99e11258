// The bot's session with a server: login, heartbeats, reconnection and leaving.
#pragma once

#include <optional>
#include <string>

#include "bot/session/cipher_job_queue.hpp"
#include "bot/session/early_messages.hpp"
#include "bot/session/external_player.hpp"
#include "bot/session/game_loader.hpp"
#include "bot/session/matches.hpp"
#include "proto/codec.hpp"

namespace ghost::bot {

struct SessionSettings {
  std::string name;
  std::string version;
  std::string token;
  std::string resume_key;
  std::uint64_t seed = 0;  // for jitter and hashing, not for play
  std::uint32_t max_matches = 0;
  bool once = false;
  Duration give_up_after{};  // without word from a server; 0 for never
  Duration delay{};
  Duration silence_limit = proto::default_silence_limit;
  WordSources word_sources;
  ExternalPlayer::Factory external_player;  // empty if the strategy plays
  bool may_number_name = false;             // as in champion-2, if a house bot has it
  RecordFile* record = nullptr;             // must outlive the session
  /// If set, gives `version` anew before a line bot starts again, as its code may have changed.
  std::function<std::string()> find_version;
};

/// Worker tasks refer to the session, so the host must end them before the session is destroyed.
class Session final : public net::Endpoint {
 public:
  Session(SessionSettings settings, Strategy& strategy, net::Host& host, const cli::Log& log);

  void on_bytes(net::Link& link, std::string_view bytes, Time now) override;
  void on_close(net::Link& link, const net::Disconnection& cause, Time now) override;
  void on_time(Time now) override;
  /// After the first request the bot finishes its live matches; a second request stops it at once.
  void on_stop_request(Time now) override;
  Time next_wake() const override;
  bool finished() const override { return finished_; }

  /// Call once the host has ended the workers. Throws if a match could not be recorded.
  void close_record() { record_.close(); }

  /// The error that ended the session, if any.
  const std::optional<std::string>& failure() const { return failure_; }
  /// The exit status of the external player, if its failure ended the session.
  std::optional<int> player_status() const { return player_status_; }
  /// Whether the failure is that the server stayed away.
  bool gave_up() const { return gave_up_; }
  const Counts& counts() const { return context_.counts; }
  /// The latest that a server sent.
  const std::optional<proto::Standings>& standings() const { return scores_.standings(); }
  bool is_logged_in() const { return logged_in_at_.has_value(); }
  std::size_t live_matches() const { return matches_.size(); }
  Duration lag() const { return context_.lag.lag(); }

 private:
  void dial(Time now);
  void run_guarded(Time now, const auto& action);
  const v1::ServerMessage* parse(std::string_view frame, Time now);
  void handle(const v1::ServerMessage& message, Time now);
  void handle_play(const v1::ServerMessage& message, Time now);
  void handle_other(const v1::ServerMessage& message, Time now);
  void update_version();
  void log_in(std::uint32_t version, Time now);
  void handle_refusal(const v1::Refusal& refusal, Time now);
  void end_tournament(Time now);
  void ping(Time now);
  void update_leave_deadline(Time now);
  void start_waiting(Time now);
  void give_up(Time now);
  bool can_catch_up() const { return !early_.empty() && loader_.is_ready(); }

  void on_player_failure(const ExternalPlayer::Failure& failure, Time now);
  void leave_to_restart(Time now, Duration pause = {});
  bool try_another_name(const v1::Refusal& refusal);

  void cancel_play(Time now);
  void close_link(Time now);
  void retry(std::string_view why, Time now, Duration at_least = {});
  void finish(Time now, std::optional<std::string> failure = std::nullopt);

  SessionSettings settings_;
  const Strategy* strategy_;
  SessionContext context_;
  proto::ServerMessageParser parser_;
  Replies replies_;
  std::unique_ptr<ExternalPlayer> player_;
  GameLoader loader_;
  Scorekeeper scores_;
  RecordQueue record_;
  Matches matches_;
  EarlyMessages early_;
  CipherJobQueue ciphers_;
  Backoff backoff_;
  std::string server_;
  int names_tried_ = 1;

  std::optional<Time> logged_in_at_;
  Time next_dial_ = Time::min();
  Time next_ping_ = net::never;
  Time last_unready_;
  Time gives_up_at_ = net::never;
  Time last_in_play_ = Time::min();
  Time stop_waiting_at_ = net::never;
  bool leaving_ = false;
  bool gave_up_ = false;
  bool finished_ = false;
  std::optional<std::string> failure_;
  std::optional<int> player_status_;
};

}  // namespace ghost::bot
