// A quick proof that the cipher words of a small search cannot all be placed.
#pragma once

#include "engine/cipher/pairings.hpp"

namespace ghost::cipher {

/// A point in the search.
struct Placement {
  Pairings pairings;
  WordSet open;  // the cipher words without a plain word yet
  LetterSet used_cipher;
  LetterSet used_plain;
};

/// Cipher words that share no free letter need candidates that share none. This looks for such a
/// set of candidates without asking which word gets which, and so spares the search every order
/// of them: seven pairs of letters, say, do not fit into six triangles.
bool has_room(const PairingTable& table, const Placement& placement);

}  // namespace ghost::cipher
