#include "common/text/table.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace ghost {

TextTable::TextTable(std::vector<std::string> headings) {
  for (std::string& heading : headings) {
    flush_left_.push_back(heading.starts_with('<'));
    if (flush_left_.back()) heading.erase(0, 1);
  }
  add(std::move(headings));
}

void TextTable::add(std::vector<std::string> cells) {
  cells.resize(flush_left_.size());
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

std::string TextTable::render() const {
  std::vector<std::size_t> widths(flush_left_.size());
  for (const auto& row : rows_) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - display_width(row[column]), ' ');
      line += (flush_left_[column] ? row[column] + padding : padding + row[column]) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

}  // namespace ghost
