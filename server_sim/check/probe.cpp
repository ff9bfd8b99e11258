#include "server_sim/check/probe.hpp"

#include <array>

#include <fmt/format.h>

#include "cli/duration.hpp"
#include "proto/convert.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

std::string_view name_of(v1::BotMessage::BodyCase kind) {
  constexpr std::array names{"an empty message", "Reply", "Hello", "Ready", "DictionaryRequest",
                             "CipherAnswer",     "Ping",  "Pong",  "Leave"};
  return names.at(kind);
}

}  // namespace

bool Probe::await_connection(Duration time) {
  wait_until([this] { return is_connected() || surroundings_.ending(); }, time);
  return is_connected();
}

v1::BotMessage Probe::await(v1::BotMessage::BodyCase kind, Duration time) {
  wait_until([this] { return !inbox_.empty() || !is_connected(); }, time);
  if (inbox_.empty()) {
    throw Mistake{is_connected() ? fmt::format("no {} came within {}", name_of(kind),
                                               cli::format_duration(time))
                                 : fmt::format("in place of {}: {}", name_of(kind), loss_)};
  }
  v1::BotMessage message = std::move(inbox_.front());
  inbox_.pop_front();
  if (message.body_case() == kind) return message;
  throw Mistake{fmt::format("{} came in place of {}", name_of(message.body_case()), name_of(kind))};
}

void Probe::pause(Duration time) {
  wait_until([] { return false; }, time);
}

void Probe::send_bytes(std::string_view bytes) {
  if (channel_) channel_->link().send(bytes);
}

void Probe::hand_out(const Handout& handout) {
  handout_ = &handout;
  send(handout.tournament_start());
}

void Probe::hang_up() {
  if (channel_) channel_->link().close();
  channel_.reset();
}

void Probe::on_accept(proto::Link& link, Time now) {
  if (channel_) return link.close();
  channel_.emplace(link, proto::max_hello_bytes, now);
  inbox_.clear();
  handout_ = nullptr;
}

void Probe::on_bytes(proto::Link& /*link*/, std::string_view bytes, Time now) {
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
    loss_ = error.what();
    hang_up();
  }
}

void Probe::on_close(proto::Link& /*link*/, const proto::Loss& loss, Time /*now*/) {
  loss_ = loss.why;
  channel_.reset();
}

bool Probe::wait_until(const std::function<bool()>& condition, Duration time) {
  const Time start = surroundings_.now();
  for (Time now = start; !condition(); now = surroundings_.now()) {
    if (now - start >= time) return false;
    // The end of a program is no event, so it is looked for now and then.
    wake_ = now + std::min<Duration>(time - (now - start), 50ms);
    surroundings_.await_event(*this);
  }
  return true;
}

void Probe::receive(const v1::BotMessage& message) {
  if (message.has_ping()) return send(proto::pong_to<v1::ServerMessage>(message.ping()));
  if (message.has_dictionary_request() && handout_ != nullptr) {
    // Pieces this small end inside words.
    constexpr std::size_t piece_bytes = 101;
    v1::ServerMessage chunk = handout_->chunk(message.dictionary_request());
    std::string& data = *chunk.mutable_dictionary_chunk()->mutable_data();
    data.resize(std::min(data.size(), piece_bytes));
    return send(chunk);
  }
  constexpr std::size_t max_inbox = 1000;
  if (inbox_.size() >= max_inbox)
    throw proto::LimitError{"it sends messages that nothing asked for"};
  if (message.body_case() != v1::BotMessage::BODY_NOT_SET) inbox_.push_back(message);
}

}  // namespace ghost::sim
