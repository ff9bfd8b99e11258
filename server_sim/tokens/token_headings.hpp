// Recognises the headings of a token file, and finds the columns that they name.
#pragma once

#include <optional>

#include "server_sim/tokens/token_row.hpp"

namespace ghost::sim {

struct TokenColumns {
  std::size_t name = 0;
  std::size_t token = 1;
  std::size_t count = 2;
  bool has_others = false;  // columns besides the name and the token
  char separator = ' ';
};

/// Nothing if `row` is not known as headings. Throws an error of `file` if several columns could
/// hold the names or the tokens.
std::optional<TokenColumns> columns_named_by(const TokenRow& row, const TextFile& file);

/// Whether `cell` says "token" itself. On the first line that is a heading, whatever is beside it.
bool says_token(const TokenCell& cell);

}  // namespace ghost::sim
