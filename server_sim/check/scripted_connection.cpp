#include "server_sim/check/scripted_connection.hpp"

#include <array>

#include <fmt/format.h>

#include "common/text/duration.hpp"
#include "proto/convert.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

std::string_view name_of(v1::BotMessage::BodyCase kind) {
  constexpr std::array names{"an empty message", "Reply", "Hello", "Ready", "DictionaryRequest",
                             "CipherAnswer",     "Ping",  "Pong",  "Leave", "MatchRequest"};
  return names.at(kind);
}

}  // namespace

bool ScriptedConnection::await_connection(Duration time) {
  wait_until([this] { return is_connected() || hooks_.ending(); }, time);
  return is_connected();
}

v1::BotMessage ScriptedConnection::await(v1::BotMessage::BodyCase kind, Duration time) {
  wait_until([this] { return !inbox_.empty() || !is_connected(); }, time);
  if (inbox_.empty() && is_line_bot()) {
    if (!is_connected()) throw CheckFailure{await_cause()};
    throw CheckFailure{
        fmt::format("no answer{} came within {}; end each with a newline, and flush the output",
                    kind == v1::BotMessage::kReady ? " to 'start'" : "", format_duration(time))};
  }
  if (inbox_.empty()) {
    throw CheckFailure{
        is_connected() ? fmt::format("no {} came within {}", name_of(kind), format_duration(time))
                       : fmt::format("in place of {}: {}", name_of(kind), cause_)};
  }
  v1::BotMessage message = std::move(inbox_.front());
  inbox_.pop_front();
  if (message.body_case() == kind) return message;
  throw CheckFailure{
      fmt::format("{} came in place of {}", name_of(message.body_case()), name_of(kind))};
}

std::optional<v1::Reply> ScriptedConnection::await_reply_to(std::uint64_t request, Duration time) {
  std::optional<v1::Reply> reply;
  const auto is_settled = [&] {
    for (; !reply && !inbox_.empty(); inbox_.pop_front()) {
      if (inbox_.front().reply().id() == request) reply = inbox_.front().reply();
    }
    return reply || !is_connected();
  };
  wait_until(is_settled, time);
  return reply;
}

std::string ScriptedConnection::await_cause() {
  const std::string cause = cause_;
  wait_until([this] { return is_connected() || hooks_.ending(); }, 1s);
  const std::optional<std::string> ending = hooks_.ending();
  return ending ? "it " + *ending : "the connection ended: " + cause;
}

void ScriptedConnection::pause(Duration time) {
  wait_until([] { return false; }, time);
}

void ScriptedConnection::send_bytes(std::string_view bytes) {
  if (channel_) channel_->link().send(bytes);
}

void ScriptedConnection::provide(const DictionaryProvider& provider, std::size_t piece_bytes) {
  provider_ = &provider;
  piece_bytes_ = piece_bytes;
  send(provider.tournament_start());
}

void ScriptedConnection::hang_up() {
  if (channel_) channel_->link().close();
  channel_.reset();
  client_ = {};
}

void ScriptedConnection::on_accept(net::Link& link, Time now) {
  if (channel_) return link.close();
  client_ = {.channel = &channel_.emplace(link, proto::max_hello_bytes, now), .ready = true};
  inbox_.clear();
  provider_ = nullptr;
}

void ScriptedConnection::on_bytes(net::Link& /*link*/, std::string_view bytes, Time now) {
  if (!channel_) return;
  proto::Channel& channel = *channel_;
  try {
    channel.feed(bytes, now);
    while (const auto frame = channel.next_frame()) {
      channel.count_unasked(1 + frame->size() / 1024);
      channel.check_backlog();
      channel.set_frame_limit(proto::max_frame_bytes);
      receive(parser_.parse(*frame));
    }
  } catch (const proto::ProtocolError& error) {
    cause_ = error.what();
    hang_up();
  }
}

void ScriptedConnection::on_close(net::Link& /*link*/, const net::Disconnection& cause,
                                  Time /*now*/) {
  cause_ = cause.why;
  channel_.reset();
  client_ = {};
}

bool ScriptedConnection::wait_until(const std::function<bool()>& condition, Duration time) {
  const Time start = hooks_.now();
  for (Time now = start; !condition(); now = hooks_.now()) {
    if (now - start >= time) return false;
    // A program's exit raises no event, so wake regularly to check for it.
    wake_ = now + std::min<Duration>(time - (now - start), 50ms);
    hooks_.await_event(*this);
  }
  return true;
}

void ScriptedConnection::receive(const v1::BotMessage& message) {
  if (message.has_ping()) return send(proto::pong_to<v1::ServerMessage>(message.ping()));
  if (message.has_stray_line()) {
    if (!stray_line_) stray_line_ = message.stray_line().text();
    return;
  }
  if (message.has_dictionary_request() && provider_ != nullptr) {
    v1::ServerMessage chunk = provider_->chunk(message.dictionary_request());
    std::string& data = *chunk.mutable_dictionary_chunk()->mutable_data();
    data.resize(std::min(data.size(), piece_bytes_));
    return send(chunk);
  }
  constexpr std::size_t max_inbox = 1000;
  if (inbox_.size() >= max_inbox)
    throw proto::LimitError{"it sends messages that nothing asked for"};
  if (message.body_case() != v1::BotMessage::BODY_NOT_SET) inbox_.push_back(message);
}

}  // namespace ghost::sim
