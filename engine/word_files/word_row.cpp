#include "engine/word_files/word_row.hpp"

#include <algorithm>

#include "engine/text/strings.hpp"

namespace ghost {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_binary(char c) {
  constexpr char end_of_dos_file = 0x1a;
  return static_cast<unsigned char>(c) < ' ' && !is_space(c) && c != end_of_dos_file;
}

/// Where the quote is closed that `text` starts with. A doubled quote stands for itself.
std::size_t closing_quote(std::string_view text) {
  if (!text.starts_with('"')) return nowhere;
  std::size_t at = text.find('"', 1);
  while (at != nowhere && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
  return at;
}

/// A comma between digits may belong to a number, so it is the last choice, after a space.
std::size_t find_delimiter(std::string_view line) {
  const auto has_digit_at = [line](std::size_t at) {
    return at < line.size() && line[at] >= '0' && line[at] <= '9';
  };
  std::size_t between_digits = nowhere;
  // Adding 1 to `nowhere` gives 0.
  for (std::size_t at = closing_quote(line) + 1; at < line.size(); ++at) {
    if (line[at] == '\t' || line[at] == ';' || line[at] == '|') return at;
    if (line[at] != ',') continue;
    if (!has_digit_at(at - 1) || !has_digit_at(at + 1)) return at;
    between_digits = at;
  }
  return line.find(' ') == nowhere ? between_digits : nowhere;
}

/// Takes the next cell and its delimiter off `rest`.
std::string_view take_cell(std::string_view& rest, char delimiter) {
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  const std::size_t closing = closing_quote(rest);
  const std::size_t end = std::min(rest.find(delimiter, closing + 1), rest.size());
  const std::string_view cell = trim(rest.substr(0, end));
  rest.remove_prefix(std::min(end + 1, rest.size()));
  return closing != nowhere && cell.size() == closing + 1 ? trim(cell.substr(1, closing - 1))
                                                          : cell;
}

/// Skips a quoted cell of several lines. A quote that is not closed within 20 lines is ignored.
void skip_rest_of_quote(TextFile& file, char delimiter) {
  const TextFile::Mark here = file.mark();
  for (int lines = 0; lines < 20; ++lines) {
    const std::string_view line = file.next_line().value_or("");
    if (std::ranges::count(line, '"') % 2 == 0) continue;
    if (line.ends_with('"') || line.find(std::string{'"', delimiter}) != nowhere) return;
    break;
  }
  file.rewind(here);
}

void cut_at(char delimiter, TextFile& file, Row& row) {
  for (std::string_view rest = row.line; !rest.empty();) {
    const std::string_view start = trim(rest);
    if (!row.cells.empty() && start.starts_with('"') && closing_quote(start) == nowhere) {
      row.cells.push_back(start);
      skip_rest_of_quote(file, delimiter);
      return;
    }
    row.cells.push_back(take_cell(rest, delimiter));
  }
}

std::size_t find_space(std::string_view text) {
  const std::size_t plain = text.find_first_of(" \t");
  return std::min(plain, text.substr(0, plain).find(no_break_space));
}

void cut_at_spaces(Row& row) {
  for (std::string_view rest = row.line; !rest.empty();) {
    row.cells.push_back(rest.substr(0, find_space(rest)));
    rest = trim(rest.substr(row.cells.back().size()));
  }
}

void cut_into_cells(TextFile& file, Separator separator, Row& row) {
  const std::size_t delimiter = find_delimiter(row.line);
  row.is_spaced = separator == Separator::space && !row.line.starts_with('"') &&
                  find_space(trim(row.line.substr(0, delimiter))) != nowhere;
  if (separator == Separator::none) {
    row.cells.push_back(row.line);
  } else if (row.is_spaced) {
    cut_at_spaces(row);
  } else {
    cut_at(delimiter == nowhere ? '\t' : row.line[delimiter], file, row);
  }
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
}

}  // namespace

bool read_row(TextFile& file, Separator separator, Row& row) {
  for (row.cells.clear(); row.cells.empty();) {
    const auto line = file.next_line();
    if (!line) return false;
    if (std::ranges::any_of(*line, is_binary)) {
      throw file.error("has control characters, so it is not text; save the list as UTF-8 text");
    }
    const bool is_excel_setting = file.line_number() == 1 && line->starts_with("sep=");
    if (line->starts_with('#') || is_excel_setting) continue;
    row.line = *line;
    row.line_number = file.line_number();
    cut_into_cells(file, separator, row);
  }
  row.end = file.mark();
  return true;
}

}  // namespace ghost
