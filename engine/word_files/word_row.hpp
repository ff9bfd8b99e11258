// Cuts the lines of a word list into cells.
#pragma once

#include <string_view>
#include <vector>

#include "engine/text/text_file.hpp"

namespace ghost {

enum class Separator {
  none,
  delimiter,  // a line's first tab, comma, semicolon or bar
  space,      // in a line that has a space before any delimiter; other lines as above
};

struct Row {
  std::string_view line;
  std::vector<std::string_view> cells;  // without a spreadsheet's quotes; the last is not empty
  bool is_spaced = false;               // whether it was cut at spaces
  std::size_t line_number = 0;
  TextFile::Mark end{};

  /// Empty past the last.
  std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? cells[column] : "";
  }
};

/// Reads the next row that has a cell and is no comment, and passes the lines over which a quoted
/// cell runs. Returns false at the end. Throws InputError on binary data.
bool read_row(TextFile& file, Separator separator, Row& row);

}  // namespace ghost
