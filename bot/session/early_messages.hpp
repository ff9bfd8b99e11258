// Keeps the messages of play from a server that did not wait for Ready.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "proto/ghost.pb.h"

namespace ghost::bot {

class EarlyMessages {
 public:
  /// Further messages are dropped.
  static constexpr std::size_t max_bytes = std::size_t{4} << 20;

  bool empty() const { return frames_.empty(); }

  void add(const v1::ServerMessage& message) {
    if (bytes_ > max_bytes) return;
    bytes_ += sizeof(std::string) + frames_.emplace_back(message.SerializeAsString()).size();
  }

  /// The messages in order, each in its serialised form, which is the smaller.
  std::vector<std::string> take() { return std::exchange(*this, {}).frames_; }

 private:
  std::vector<std::string> frames_;
  std::size_t bytes_ = 0;
};

}  // namespace ghost::bot
