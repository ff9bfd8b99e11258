// Hashes and secrets, from OpenSSL.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ghost::net {

inline constexpr std::size_t sha256_bytes = 32;

std::string sha256(std::string_view bytes);
std::string to_hex(std::string_view bytes);

/// 128 unguessable bits, in hexadecimal.
std::string random_secret();
std::uint64_t random_seed();
/// Compares in constant time, so that timing does not reveal where the two differ.
bool same_secret(std::string_view one, std::string_view other);

}  // namespace ghost::net
