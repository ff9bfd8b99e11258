// Encodes and parses messages, without allocating for the kinds that are sent on every move.
#pragma once

#include <string>
#include <string_view>

#include "proto/fwd.hpp"
#include "proto/ghost.pb.h"

namespace ghost::proto {

/// `message` with a length prefix. The bytes are valid until this thread's next call.
std::string_view encode_frame(const Message& message);
std::string varint(std::uint32_t number);
/// The value of a varint field in a serialised message; 0 if it is absent.
std::uint32_t varint_field(std::string_view message, int field);
/// Whether a frame is one envelope with a body of the stated length, even if that does not parse.
bool is_whole_envelope(std::string_view frame);

/// An envelope frees its body whenever it is parsed again. So each frequent kind has an envelope
/// of its own, and only its body is parsed. Results are valid until the next call.
/// Both throw ProtocolError.
class ServerMessageParser {
 public:
  const v1::ServerMessage& parse(std::string_view frame);

 private:
  v1::ServerMessage request_;
  v1::ServerMessage round_end_;
  v1::ServerMessage match_start_;
  v1::ServerMessage match_end_;
  v1::ServerMessage other_;
};

class BotMessageParser {
 public:
  const v1::BotMessage& parse(std::string_view frame);

 private:
  v1::BotMessage reply_;
  v1::BotMessage other_;
};

}  // namespace ghost::proto
