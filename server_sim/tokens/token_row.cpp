#include "server_sim/tokens/token_row.hpp"

#include <algorithm>
#include <iterator>

#include "engine/text/strings.hpp"

namespace ghost::sim {
namespace {

/// Finds the quote that closes the one at `opening`. A doubled quote closes nothing.
std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = text.find('"', opening + 1);
  while (at != std::string_view::npos && text.substr(at).starts_with("\"\"")) {
    at = text.find('"', at + 2);
  }
  return at;
}

bool is_quoted(std::string_view text) {
  return text.starts_with('"') && closing_quote(text, 0) == text.size() - 1;
}

std::string unquoted_cell(std::string_view text) {
  text = trim(text);
  if (!is_quoted(text)) return std::string{text};
  text = trim(text.substr(1, text.size() - 2));
  std::string cell;
  for (std::size_t at = 0; at < text.size(); at += text[at] == '"' ? 2 : 1) cell += text[at];
  return cell;
}

}  // namespace

std::vector<std::string> TokenRow::filled() const {
  std::vector<std::string> kept;
  std::ranges::remove_copy(cells, std::back_inserter(kept), "");
  return kept;
}

TokenRow split_cells(std::string_view line, std::string_view separators, const TextFile& file) {
  TokenRow row;
  for (std::size_t start = 0; start <= line.size();) {
    std::size_t end = line.find_first_not_of(' ', start);
    if (end != std::string_view::npos && line[end] == '"') {
      end = closing_quote(line, end);
      if (end == std::string_view::npos) {
        throw file.error("has a quote that is not closed; keep each cell on one line");
      }
    }
    end = std::min(line.find_first_of(separators, end), line.size());
    if (row.cells.empty() && end < line.size()) row.separator = line[end];
    row.cells.push_back(unquoted_cell(line.substr(start, end - start)));
    start = end + 1;
  }
  return row;
}

TokenRow split_line(std::string_view line, const TextFile& file) {
  TokenRow row = split_cells(line, ",;\t", file);
  if (row.cells.size() > 1 || is_quoted(line)) return row;
  // A token in base64 ends in '='.
  const std::size_t gap = line.find_last_of(" =", line.find_last_not_of("=\""));
  const std::size_t name_end = line.find_last_not_of(" =", gap);
  if (gap == std::string_view::npos || name_end == std::string_view::npos) return row;
  return {{unquoted_cell(line.substr(0, name_end + 1)), unquoted_cell(line.substr(gap + 1))}};
}

}  // namespace ghost::sim
