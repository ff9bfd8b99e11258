#include "common/net/crypto.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <unistd.h>

namespace ghost::net {

std::string sha256(std::string_view bytes) {
  std::string hash(sha256_bytes, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         reinterpret_cast<unsigned char*>(hash.data()));
  return hash;
}

std::string to_hex(std::string_view bytes) {
  std::string hex;
  for (const char byte : bytes) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return hex;
}

std::string random_secret() {
  return fmt::format("{:016x}{:016x}", random_seed(), random_seed());
}

std::uint64_t random_seed() {
  std::uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) != 0) {
    throw std::system_error{errno, std::generic_category(), "cannot get random bytes"};
  }
  return seed;
}

bool same_secret(std::string_view one, std::string_view other) {
  return CRYPTO_memcmp(sha256(one).data(), sha256(other).data(), sha256_bytes) == 0;
}

}  // namespace ghost::net
