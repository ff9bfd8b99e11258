#include "proto/frame_decoder.hpp"

#include <fmt/format.h>

namespace ghost::proto {

void FrameDecoder::feed(std::string_view bytes) {
  rest_ = kept_.empty() ? bytes : kept_.append(bytes);
}

std::optional<std::string_view> FrameDecoder::next() {
  constexpr std::size_t longest_varint = 5;
  std::uint64_t length = 0;
  std::size_t header = 0;
  for (bool more = true; more; ++header) {
    if (header == rest_.size()) return keep_rest();
    const auto byte = static_cast<unsigned char>(rest_[header]);
    length |= std::uint64_t{byte & 0x7fU} << (7 * header);
    more = byte >= 0x80;
    if (length > limit_ || (more && header + 1 == longest_varint)) {
      throw ProtocolError{fmt::format("a frame is longer than the limit of {} bytes", limit_)};
    }
  }
  if (rest_.size() < header + length) return keep_rest();
  const std::string_view frame = rest_.substr(header, length);
  rest_.remove_prefix(header + length);
  return frame;
}

std::nullopt_t FrameDecoder::keep_rest() {
  if (kept_.empty()) {
    kept_ = rest_;
  } else {
    kept_.erase(0, kept_.size() - rest_.size());
  }
  rest_ = {};
  constexpr std::size_t worth_releasing = std::size_t{256} << 10;
  if (kept_.empty() && kept_.capacity() > worth_releasing) kept_.shrink_to_fit();
  return std::nullopt;
}

}  // namespace ghost::proto
