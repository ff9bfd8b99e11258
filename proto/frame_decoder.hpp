// Splits a stream of bytes into frames, each of which has a varint length prefix.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "proto/limits.hpp"

namespace ghost::proto {

/// Copies only when a frame is split between two reads.
class FrameDecoder {
 public:
  explicit FrameDecoder(std::size_t limit = max_frame_bytes) : limit_{limit} {}

  void set_limit(std::size_t limit) { limit_ = limit; }

  /// `bytes` must stay valid until `next` has returned nothing.
  void feed(std::string_view bytes);
  /// The next whole frame, valid until the next call. Throws ProtocolError as soon as a length is
  /// over the limit, before any of that frame is kept.
  std::optional<std::string_view> next();

 private:
  std::nullopt_t keep_rest();

  std::size_t limit_;
  std::string kept_;
  std::string_view rest_;  // the end of `kept_`, unless that is empty
};

}  // namespace ghost::proto
