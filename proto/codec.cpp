#include "proto/codec.hpp"

#include "proto/limits.hpp"

namespace ghost::proto {
namespace {

using google::protobuf::io::CodedOutputStream;

#if GOOGLE_PROTOBUF_VERSION < 4022000
// Without this, protobuf logs a line for each invalid string that a peer sends.
const google::protobuf::LogSilencer silencer;
#endif

constexpr std::size_t short_header = 2;
constexpr int length_delimited = 2;  // the wire type of a message

/// The number of the envelope's field, if the frame is that one field with a short body; else 0.
int only_field(std::string_view frame) {
  if (frame.size() < short_header) return 0;
  const auto tag = static_cast<unsigned char>(frame[0]);
  const auto length = static_cast<unsigned char>(frame[1]);
  const bool is_whole = length < 0x80 && length == frame.size() - short_header;
  return tag < 0x80 && (tag & 7) == length_delimited && is_whole ? tag >> 3 : 0;
}

void parse_into(Message& message, std::string_view bytes) {
  if (!message.ParsePartialFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw ProtocolError{"a frame is not a message of this protocol"};
  }
}

template <class Envelope>
const Envelope& parse_body(Envelope& envelope, Message* body, std::string_view frame) {
  parse_into(*body, frame.substr(short_header));
  return envelope;
}

}  // namespace

std::string_view encode_frame(const Message& message) {
  thread_local std::string buffer;
  const auto length = static_cast<std::uint32_t>(message.ByteSizeLong());
  const std::size_t size = CodedOutputStream::VarintSize32(length) + length;
  if (buffer.size() < size) buffer.resize(size + 256);
  auto* const start = reinterpret_cast<std::uint8_t*>(buffer.data());
  std::uint8_t* const body = CodedOutputStream::WriteVarint32ToArray(length, start);
  const std::uint8_t* const end = message.SerializeWithCachedSizesToArray(body);
  return {buffer.data(), static_cast<std::size_t>(end - start)};
}

std::string varint(std::uint32_t number) {
  std::string bytes(CodedOutputStream::VarintSize32(number), '\0');
  std::ignore = CodedOutputStream::WriteVarint32ToArray(
      number, reinterpret_cast<std::uint8_t*>(bytes.data()));
  return bytes;
}

// A message serialises its known fields first, so the search can end at the first of another type.
std::uint32_t varint_field(std::string_view message, int field) {
  google::protobuf::io::CodedInputStream input{
      reinterpret_cast<const std::uint8_t*>(message.data()), static_cast<int>(message.size())};
  std::uint32_t value = 0;
  for (auto tag = input.ReadTag(); tag != 0 && tag % 8 == 0 && input.ReadVarint32(&value);
       tag = input.ReadTag()) {
    if (std::cmp_equal(tag >> 3, field)) return value;
  }
  return 0;
}

bool is_whole_envelope(std::string_view frame) {
  google::protobuf::io::CodedInputStream input{reinterpret_cast<const std::uint8_t*>(frame.data()),
                                               static_cast<int>(frame.size())};
  std::uint32_t length = 0;
  return input.ReadTag() % 8 == length_delimited && input.ReadVarint32(&length) &&
         length == frame.size() - input.CurrentPosition();
}

const v1::ServerMessage& ServerMessageParser::parse(std::string_view frame) {
  switch (only_field(frame)) {
    case v1::ServerMessage::kRequest:
      return parse_body(request_, request_.mutable_request(), frame);
    case v1::ServerMessage::kRoundEnd:
      return parse_body(round_end_, round_end_.mutable_round_end(), frame);
    case v1::ServerMessage::kMatchStart:
      return parse_body(match_start_, match_start_.mutable_match_start(), frame);
    case v1::ServerMessage::kMatchEnd:
      return parse_body(match_end_, match_end_.mutable_match_end(), frame);
    default: parse_into(other_, frame); return other_;
  }
}

const v1::BotMessage& BotMessageParser::parse(std::string_view frame) {
  if (only_field(frame) == v1::BotMessage::kReply) {
    return parse_body(reply_, reply_.mutable_reply(), frame);
  }
  parse_into(other_, frame);
  return other_;
}

}  // namespace ghost::proto
