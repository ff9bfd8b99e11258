#include "server_sim/lobby/client_session.hpp"

#include <fmt/format.h>

#include "common/cli/program.hpp"
#include "common/text/duration.hpp"
#include "engine/random.hpp"

namespace ghost::sim {
namespace {

Features known_features(const v1::Hello& hello) {
  Features features;
  for (const int feature : hello.features()) {
    if (v1::Feature_IsValid(feature)) features.insert(static_cast<v1::Feature>(feature));
  }
  return features;
}

}  // namespace

v1::ServerMessage welcome_for(const v1::Hello& hello, Duration silence_limit) {
  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_version(proto::protocol_version);
  for (const v1::Feature feature : known_features(hello)) welcome.add_features(feature);
  welcome.set_server(fmt::format("ghost-sim {}", cli::version()));
  welcome.set_silence_limit_ms(
      static_cast<std::uint32_t>(silence_limit / std::chrono::milliseconds{1}));
  return message;
}

ClientSession::ClientSession(net::Link& link, Time now)
    : channel_{link, proto::max_hello_bytes, now}, arrival_{now}, last_answer_{now} {}

std::string ClientSession::who() const {
  return client_ != nullptr ? client_->name : channel_.link().peer();
}

void ClientSession::welcome(Client& client, const v1::Hello& hello,
                            const DictionaryProvider& provider, Duration silence_limit) {
  client_ = &client;
  provider_ = &provider;
  client.channel = &channel_;
  client.version = hello.bot_version();
  client.has_house_words = false;
  client.leaving = hello.leaving();
  client.max_matches = hello.max_matches();
  client.features = known_features(hello);
  client.is_person = client.features.contains(v1::FEATURE_PERSON);
  client.answers_concurrently =
      client.features.contains(v1::FEATURE_CONCURRENT_REQUESTS) && !client.is_person;
  channel_.set_frame_limit(proto::max_frame_bytes);
  channel_.send(welcome_for(hello, silence_limit));
  channel_.send(provider.tournament_start());
}

void ClientSession::provide(const v1::DictionaryRequest& request, Time now) {
  const v1::ServerMessage message = provider_->chunk(request);
  dictionary_bytes_sent_ += message.dictionary_chunk().data().size();
  if (dictionary_bytes_sent_ > 3 * provider_->dictionary_bytes()) {
    throw proto::LimitError{"it asked for the dictionary over the limit of three times"};
  }
  note_answer(now);
  channel_.send(message);
}

void ClientSession::note_pong(const v1::Pong& pong, Time now) {
  if (open_ping_ == 0 || pong.number() != open_ping_) return;
  open_ping_ = 0;
  note_answer(now);
}

void ClientSession::check(Time now, Duration silence_limit, Duration ready_time) {
  const auto require_within = [now](Time start, Duration limit, std::string_view what) {
    if (now - start < limit) return;
    throw proto::LimitError{
        fmt::format("it sent no {} within the limit of {}", what, format_duration(limit))};
  };
  if (client_ == nullptr) return require_within(arrival_, proto::hello_time, "Hello");
  if (!client_->ready) require_within(arrival_, ready_time, "Ready");
  require_within(last_answer_, silence_limit, "Pong or reply");
  channel_.check_backlog();

  const Duration quiet = std::min<Duration>(silence_limit, proto::default_silence_limit) / 4;
  if (open_ping_ != 0 || now - last_answer_ < quiet) return;
  // Below 2^53, for languages whose numbers are doubles.
  open_ping_ = 1 + (scramble(now.time_since_epoch().count()) >> 12);
  v1::ServerMessage message;
  message.mutable_ping()->set_number(open_ping_);
  channel_.send(message);
}

}  // namespace ghost::sim
