// Cuts one line of a token file into cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/text/text_file.hpp"

namespace ghost::sim {

struct TokenRow {
  std::vector<std::string> cells;  // with the empty ones; without quotes and the spaces around them
  char separator = ' ';            // the first one; a space if the line has none

  /// The cells that are not empty.
  std::vector<std::string> filled() const;
};

/// Reads a line as a spreadsheet saves it. Throws an error of `file` if a quote is not closed.
TokenRow split_cells(std::string_view line, std::string_view separators, const TextFile& file);

/// The same with any separator. A line that has none is typed, as `name token` or `name=token`. Its
/// token is the last word, since a name may have spaces in it.
TokenRow split_line(std::string_view line, const TextFile& file);

}  // namespace ghost::sim
