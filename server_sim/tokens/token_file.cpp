#include "server_sim/tokens/token_file.hpp"

#include <algorithm>
#include <unordered_map>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "proto/limits.hpp"

namespace ghost::sim {
namespace {

constexpr std::size_t max_logins = 100'000;

/// The one rule that makes a line a login.
bool is_token(std::string_view text) {
  return text.size() >= min_token_length && proto::is_valid_token(text);
}

/// The columns whose headings end in one of `words`, or in its plural.
std::vector<std::size_t> columns_headed(const TokenRow& row, std::string_view words) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    std::string heading = to_lower(row.cells[column]);
    if (heading.ends_with("bot name")) heading = "bot";
    const std::vector<std::string_view> parts = split(heading, " _:");
    const auto fits = [&](std::string_view word) {
      return parts.back() == word || parts.back() == std::string{word} + 's';
    };
    if (!parts.empty() && std::ranges::any_of(split(words, " "), fits)) columns.push_back(column);
  }
  return columns;
}

std::optional<TokenColumns> columns_named_by(const TokenRow& row, const TextFile& file) {
  // Beside "Bot", a column "Name" or "Team" is about the bot's author.
  std::vector<std::size_t> names = columns_headed(row, "bot botname");
  if (names.empty()) names = columns_headed(row, "name player team entrant user username login");
  const auto tokens = columns_headed(row, "token password passphrase secret key code");
  if (names.empty() || tokens.empty() || row.separator == ' ') return std::nullopt;
  if (names.size() > 1 || tokens.size() > 1) {
    throw file.error(
        "several columns could hold the names or the tokens; head one 'Bot' and one 'Token', and "
        "rename the others");
  }
  return TokenColumns{names[0], tokens[0], row.cells.size(), row.separator};
}

class TokenFileReader {
 public:
  explicit TokenFileReader(TextFile file) : file_{std::move(file)} {}

  TokenFile read() && {
    while (const auto line = file_.next_raw_line()) read_line(with_plain_spaces(*line));
    return std::move(result_);
  }

 private:
  void read_line(std::string_view line) {
    const std::string_view text = trim(line);
    // Some spreadsheets name their separator on a line such as "sep=;".
    const bool names_separator = text.size() == 5 && text.starts_with("sep=");
    if (text.starts_with('#') || names_separator || split(text, ",;=\t\"").empty()) return;
    const std::optional<TokenColumns>& columns = result_.columns;
    const bool is_in_columns = columns && line.find(columns->separator) != std::string_view::npos;
    const TokenRow row = is_in_columns ? split_cells(line, {&columns->separator, 1}, file_)
                                       : split_line(text, file_);
    const std::vector<std::string> filled = row.filled();
    if (filled.empty() || (filled.size() == 1 && filled[0].starts_with('#'))) return;
    if (result_.logins.empty() && !columns) {
      result_.columns = columns_named_by(row, file_);
      if (columns) return;
    }
    const Login login = is_in_columns ? from_columns(row, *columns) : from_pair(filled);
    if (is_token(login.token)) return add(login);
    if (result_.logins.empty()) return result_.title_lines.push_back(file_.line_number());
    throw file_.error(fmt::format(
        "has no token, which is {} to 256 visible ASCII characters with no space; give it one, or "
        "put '#' before a note",
        min_token_length));
  }

  Login from_columns(TokenRow row, const TokenColumns& columns) const {
    for (std::size_t column = columns.count; column < row.cells.size(); ++column) {
      if (row.cells[column].empty()) continue;
      throw file_.error("has more cells than headings; put quotes around a cell with a separator");
    }
    row.cells.resize(columns.count);
    return {row.cells[columns.name], row.cells[columns.token]};
  }

  Login from_pair(const std::vector<std::string>& cells) const {
    if (cells.size() > 2 && std::ranges::any_of(cells, is_token)) {
      throw file_.error(
          "has more than a name and a token; remove the rest, or put headings such as "
          "Name,Token,Notes on top");
    }
    return {cells.size() > 1 ? cells.front() : "", cells.back()};
  }

  void add(const Login& login) {
    if (!proto::is_valid_name(login.name)) {
      throw file_.error(fmt::format("the name is not {}", proto::name_rule));
    }
    const auto [place, is_new] = places_.emplace(visible_form(login.name), places_.size());
    if (is_new) result_.logins.push_back(login);
    const Login& earlier = result_.logins[place->second];
    if (earlier.name != login.name) {
      throw file_.error("this name looks the same as one on an earlier line; change one of them");
    }
    if (earlier.token != login.token) {
      throw file_.error("this name has another token on an earlier line; keep one of them");
    }
    if (places_.size() > max_logins) {
      throw file_.error(fmt::format("is past the limit of {} names", with_commas(max_logins)));
    }
  }

  TextFile file_;
  TokenFile result_;
  std::unordered_map<std::string, std::size_t> places_;  // by the visible form of the name
};

}  // namespace

std::string TokenFile::line_for(const Login& login) const {
  const bool is_plain = login.name.find_first_of("\",;=#") == std::string::npos;
  if (!columns && is_plain) return fmt::format("{} {}\n", login.name, login.token);
  const TokenColumns layout = columns.value_or(TokenColumns{});
  std::vector<std::string> cells(layout.count);
  cells[layout.name] =
      is_plain ? login.name : '"' + boost::replace_all_copy(login.name, "\"", "\"\"") + '"';
  cells[layout.token] = login.token;
  return fmt::format("{}\n", fmt::join(cells, std::string{layout.separator}));
}

TokenFile read_token_file(TextFile file) {
  return TokenFileReader{std::move(file)}.read();
}

}  // namespace ghost::sim
