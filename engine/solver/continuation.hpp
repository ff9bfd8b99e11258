// A move after which the sequence still leads to a word.
#pragma once

#include <cstdint>

#include "engine/variants/move.hpp"

namespace ghost {

struct Continuation {
  Sequence sequence;
  Move move;
  bool is_word = false;
  std::uint32_t words = 0;  // that it leads to, itself included

  bool operator==(const Continuation&) const = default;
};

}  // namespace ghost
