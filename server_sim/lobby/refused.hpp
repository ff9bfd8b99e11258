// The server's reason for closing a connection, which it sends as the last message.
#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>

#include "proto/ghost.pb.h"

namespace ghost::sim {

class Refused : public std::runtime_error {
 public:
  /// Without `retry_after`, connecting again cannot help.
  Refused(v1::Refusal::Reason reason, const std::string& why,
          std::optional<std::chrono::milliseconds> retry_after = std::nullopt)
      : std::runtime_error{why}, reason_{reason}, retry_after_{retry_after} {}

  v1::Refusal::Reason reason() const { return reason_; }

  v1::ServerMessage message() const {
    v1::ServerMessage message;
    v1::Refusal& refusal = *message.mutable_refusal();
    refusal.set_reason(reason_);
    refusal.set_message(what());
    refusal.set_retry(retry_after_.has_value());
    if (retry_after_) refusal.set_retry_after_ms(static_cast<std::uint32_t>(retry_after_->count()));
    return message;
  }

 private:
  v1::Refusal::Reason reason_;
  std::optional<std::chrono::milliseconds> retry_after_;
};

}  // namespace ghost::sim
