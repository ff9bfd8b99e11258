// Bots that do no thinking: the same connection and parser as ours, and an empty handler.
#pragma once

#include <atomic>
#include <unordered_map>

#include "common/net/event_loop.hpp"
#include "proto/channel.hpp"
#include "proto/codec.hpp"
#include "proto/convert.hpp"

namespace ghost::test {

using Counter = std::atomic<std::uint64_t>;

struct ResponderSettings {
  std::size_t first = 0;  // their names are numbered from after this
  net::Duration stay = std::chrono::hours{24};
};

/// Each plays 'a', challenges a fourth letter, and gives up when challenged. They are finished once
/// all have been sent away, or their stay is over.
class Responders final : public net::Endpoint {
 public:
  Responders(net::Host& host, std::size_t count, Counter& matches_played,
             ResponderSettings settings)
      : host_{&host},
        to_dial_{count},
        first_{settings.first},
        end_{host.now() + settings.stay},
        matches_played_{&matches_played} {}

  void on_bytes(net::Link& link, std::string_view bytes, net::Time now) override {
    proto::Channel& channel = channels_.at(&link);
    channel.feed(bytes, now);
    while (const auto frame = channel.next_frame()) answer(parser_.parse(*frame), channel);
  }
  void on_close(net::Link& link, const net::Disconnection& /*cause*/, net::Time /*now*/) override {
    channels_.erase(&link);
  }
  /// They dial a few at a time, as the system queues only so many connections.
  void on_time(net::Time now) override {
    for (int burst = 0; burst < 50 && to_dial_ > 0 && now >= next_burst_; ++burst) {
      net::Link& link = host_->dial();
      v1::BotMessage message;
      message.mutable_hello()->set_version(proto::protocol_version);
      message.mutable_hello()->add_features(v1::FEATURE_CONCURRENT_REQUESTS);
      message.mutable_hello()->set_name("responder-" + std::to_string(first_ + to_dial_--));
      channels_.try_emplace(&link, link, proto::max_frame_bytes, now).first->second.send(message);
    }
    is_over_ = now >= end_;
    next_burst_ = now + std::chrono::milliseconds{1};
  }
  void on_stop_request(net::Time /*now*/) override {}
  net::Time next_wake() const override { return to_dial_ > 0 ? next_burst_ : end_; }
  bool finished() const override { return is_over_ || (to_dial_ == 0 && channels_.empty()); }

 private:
  void answer(const v1::ServerMessage& message, proto::Channel& channel) {
    if (message.has_request()) {
      v1::Reply& reply = *reply_.mutable_reply();
      reply.set_id(message.request().id());
      if (message.request().kind() == v1::Request::KIND_WORD) {
        proto::write(Sequence{}, {}, rules_, reply);
      } else {
        proto::write(message.request().played_by_size() < 4 ? Move::add('a') : Move::challenge(),
                     {}, rules_, reply);
      }
      channel.send(reply_);
    } else if (message.has_match_end()) {
      matches_played_->fetch_add(1, std::memory_order_relaxed);
    } else if (message.has_ping()) {
      channel.send(proto::pong_to<v1::BotMessage>(message.ping()));
    } else if (message.has_tournament_start()) {
      v1::BotMessage ready;
      ready.mutable_ready();
      channel.send(ready);
    }
  }

  net::Host* host_;
  std::size_t to_dial_;
  std::size_t first_;
  net::Time end_;
  bool is_over_ = false;
  Counter* matches_played_;
  net::Time next_burst_;
  std::unordered_map<net::Link*, proto::Channel> channels_;
  proto::ServerMessageParser parser_;
  v1::BotMessage reply_;
  Rules rules_;
};

/// Returns when the server has closed all their connections. A match counts once for each player.
inline void respond(std::string_view server, std::size_t count, Counter& matches_played,
                    ResponderSettings settings = {}) {
  net::EventLoop loop{net::EventLoop::Signals::leave};
  loop.set_server(net::Address::parse(server), nullptr);
  Responders responders{loop, count, matches_played, settings};
  loop.run(responders);
}

}  // namespace ghost::test
