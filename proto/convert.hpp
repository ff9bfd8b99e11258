// Converts between the engine's values and protocol messages, and validates all that it reads.
#pragma once

#include "common/net/link.hpp"
#include "engine/cipher/cipher.hpp"
#include "engine/rules/round.hpp"
#include "engine/rules/scoreboard.hpp"
#include "proto/ghost.pb.h"

namespace ghost::proto {

std::uint64_t to_microseconds(net::Duration duration);
net::Duration from_microseconds(std::uint64_t count);

void write(const Rules& rules, v1::Rules& message);
void write(const Round& round, const Rules& rules, v1::Request& message);
void write(const Verdict& verdict, const Rules& rules, v1::RoundEnd& message);
/// The reply to a request at `sequence`. A forfeit is written with no action, which is illegal.
void write(const Reply& reply, const Sequence& sequence, const Rules& rules, v1::Reply& message);
void write(const cipher::Answer& answer, v1::CipherAnswer& message);

/// Nothing if the message gives none. One that a later version added is read as a forfeit.
std::optional<Reason> read_reason(const v1::RoundEnd& message);
/// A message that is not legal in `round` is read as a forfeit.
Reply read_reply(const v1::Reply& message, const Round& round, const Rules& rules);
cipher::Answer read_answer(const v1::CipherAnswer& message);

template <class Envelope>
Envelope pong_to(const v1::Ping& ping) {
  Envelope message;
  message.mutable_pong()->set_number(ping.number());
  return message;
}

constexpr v1::KeyKind to_message(cipher::KeyKind kind) {
  return kind == cipher::KeyKind::any ? v1::KEY_KIND_ANY : v1::KEY_KIND_PAIRS;
}

/// None for plain GHOST, which every bot plays.
std::optional<v1::Feature> feature_for(const Variant& variant);

constexpr v1::Feature feature_for(cipher::KeyKind kind) {
  return kind == cipher::KeyKind::any ? v1::FEATURE_CIPHER_ANY : v1::FEATURE_CIPHER_PAIRS;
}

}  // namespace ghost::proto
