#include "engine/random.hpp"

#include <bit>

namespace ghost {
namespace {

struct SipState {
  std::uint64_t a, b, c, d;

  void run_rounds(int rounds) {
    for (; rounds > 0; --rounds) {
      a += b;
      c += d;
      b = std::rotl(b, 13) ^ a;
      d = std::rotl(d, 16) ^ c;
      a = std::rotl(a, 32) + d;
      c += b;
      b = std::rotl(b, 17) ^ c;
      d = std::rotl(d, 21) ^ a;
      c = std::rotl(c, 32);
    }
  }

  void absorb(std::uint64_t block) {
    d ^= block;
    run_rounds(2);
    a ^= block;
  }
};

}  // namespace

std::uint64_t mix(std::uint64_t hash, std::string_view text) {
  constexpr std::uint64_t fnv_prime = 0x100000001b3;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * fnv_prime;
  return mix(hash, text.size());
}

std::uint64_t derive_seed(std::uint64_t secret, std::uint64_t purpose, std::uint64_t label) {
  SipState state{secret ^ 0x736f6d6570736575, purpose ^ 0x646f72616e646f6d,
                 secret ^ 0x6c7967656e657261, purpose ^ 0x7465646279746573};
  state.absorb(label);
  state.absorb(std::uint64_t{sizeof label} << 56);
  state.c ^= 0xff;
  state.run_rounds(4);
  return state.a ^ state.b ^ state.c ^ state.d;
}

}  // namespace ghost
