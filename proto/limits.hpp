// The protocol's version, and the limits that each side enforces on the other.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace ghost::proto {

inline constexpr std::uint32_t protocol_version = 1;

inline constexpr std::size_t max_frame_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_hello_bytes = std::size_t{4} << 10;
inline constexpr std::size_t max_unsent_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_dictionary_bytes = std::size_t{32} << 20;
/// For a bot with FEATURE_ALPHABET, as some languages have millions of words.
inline constexpr std::size_t max_large_dictionary_bytes = std::size_t{128} << 20;
inline constexpr std::size_t max_name_bytes = 64;
inline constexpr std::size_t max_resume_key_bytes = 64;

/// For messages that the other side did not ask for, where each KiB counts as one more message.
inline constexpr int max_messages_per_second = 1000;
inline constexpr int max_message_burst = 5000;

inline constexpr std::chrono::seconds hello_time{5};
/// From connecting to Ready, which includes fetching and solving the dictionary.
inline constexpr std::chrono::minutes ready_time{2};
inline constexpr std::chrono::seconds default_silence_limit{12};
/// Longer times from a peer are read as this.
inline constexpr std::chrono::hours longest_time{24};

/// A peer broke the protocol. It ends that peer's connection, and nothing else.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A peer exceeded a limit.
class LimitError : public ProtocolError {
 public:
  using ProtocolError::ProtocolError;
};

inline constexpr std::string_view name_rule =
    "1 to 64 bytes of UTF-8, with something visible and without control characters or spaces at "
    "the ends";

inline constexpr std::string_view token_rule = "up to 256 visible ASCII characters";

/// Whether a name can be shown safely. It is all that a bot asks of the other bots' names.
bool is_safe_name(std::string_view name);
/// Safe, and not blank to the eye.
bool is_valid_name(std::string_view name);
bool is_valid_token(std::string_view token);

}  // namespace ghost::proto
