// Cuts one line of a token file into cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/text/text_file.hpp"

namespace ghost::sim {

inline constexpr std::string_view cell_separators = ",;\t";

struct TokenCell {
  std::string text;  // without its quotes and the spaces around it
  bool is_quoted = false;
};

struct TokenRow {
  std::vector<TokenCell> cells;  // with the empty ones
  char separator = ' ';          // the first one; a space if the line has none

  /// The cells that are not empty.
  std::vector<TokenCell> filled() const;
};

/// Reads a line as a spreadsheet saves it. Throws an error of `file` if a quote is not closed.
TokenRow split_cells(std::string_view line, std::string_view separators, const TextFile& file);

/// Reads a typed line, `name token` or `name=token`. The token is the last word, since a name may
/// have spaces in it. A line of one word gives one cell.
TokenRow split_at_last_word(std::string_view line);

}  // namespace ghost::sim
