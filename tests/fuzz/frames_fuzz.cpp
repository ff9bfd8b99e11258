// The frame decoder finds the same frames however its input is cut, and the parsers' shortcut
// agrees with protobuf.
#include <cstdlib>
#include <vector>

#include "proto/codec.hpp"
#include "proto/frame_decoder.hpp"

namespace ghost::test {
namespace {

std::vector<std::string> frames_in(std::string_view stream, std::size_t piece_size) {
  std::vector<std::string> frames;
  proto::FrameDecoder decoder{1000};
  try {
    for (std::size_t offset = 0; offset < stream.size(); offset += piece_size) {
      const std::string piece{stream.substr(offset, piece_size)};
      decoder.feed(piece);
      while (const auto frame = decoder.next()) frames.emplace_back(*frame);
    }
  } catch (const proto::ProtocolError& error) {
    frames.emplace_back(error.what());
  }
  return frames;
}

template <class Envelope>
void compare_with_protobuf(auto& parser, const std::string& frame) {
  Envelope expected;
  const bool parses = expected.ParseFromString(frame);
  try {
    if (parser.parse(frame).SerializeAsString() != expected.SerializeAsString() || !parses)
      std::abort();
  } catch (const proto::ProtocolError&) {
    if (parses) std::abort();
  }
}

}  // namespace
}  // namespace ghost::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace ghost;
  const std::string_view stream{data, size};
  const auto frames = test::frames_in(stream, size + 1);
  if (frames != test::frames_in(stream, 1 + size % 7)) std::abort();
  proto::ServerMessageParser server_parser;
  proto::BotMessageParser bot_parser;
  for (const std::string& frame : frames) {
    test::compare_with_protobuf<v1::ServerMessage>(server_parser, frame);
    test::compare_with_protobuf<v1::BotMessage>(bot_parser, frame);
  }
  return 0;
}
