#include "server_sim/tokens/token_headings.hpp"

#include <algorithm>
#include <array>

#include "engine/text/strings.hpp"
#include "engine/words/letters.hpp"

namespace ghost::sim {
namespace {

constexpr std::array name_headings{"name",    "bot",  "botname",  "player", "team",
                                   "entrant", "user", "username", "login"};
constexpr std::array token_headings{"token", "password", "passphrase", "secret", "key", "code"};

/// Whether `cell` ends in one of `headings`. With `wholly`, each of its words must be one.
bool is_heading_of(const auto& headings, const TokenCell& cell, bool wholly) {
  const auto is_listed = [&](std::string_view word) {
    if (word.ends_with('s')) word.remove_suffix(1);
    return std::ranges::find(headings, word) != headings.end();
  };
  const std::string lower = to_lower(cell.text);
  const auto words = split(lower, " _:");
  if (words.empty()) return false;
  return wholly ? std::ranges::all_of(words, is_listed) : is_listed(words.back());
}

std::vector<std::size_t> columns_where(const TokenRow& row, const auto& holds) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (holds(row.cells[column])) columns.push_back(column);
  }
  return columns;
}

/// Beside "Bot", a column "Name" or "Team" is about the bot's author.
std::vector<std::size_t> name_columns(const TokenRow& row) {
  const auto is_name = [](const TokenCell& cell) {
    return is_heading_of(name_headings, cell, true);
  };
  const auto bots = columns_where(row, [&](const TokenCell& cell) {
    return is_name(cell) && to_lower(cell.text).starts_with("bot");
  });
  return bots.empty() ? columns_where(row, is_name) : bots;
}

}  // namespace

std::optional<TokenColumns> columns_named_by(const TokenRow& row, const TextFile& file) {
  const std::vector<TokenCell> filled = row.filled();
  const auto names = name_columns(row);
  const auto tokens = columns_where(
      row, [](const TokenCell& cell) { return is_heading_of(token_headings, cell, false); });
  if (names.empty() || tokens.empty()) {
    const bool is_name_and_word = filled.size() == 2 && to_lower(filled[0].text) == "name" &&
                                  is_a_to_z(to_lower(filled[1].text));
    return is_name_and_word ? std::optional{TokenColumns{}} : std::nullopt;
  }
  if (names.size() > 1 || tokens.size() > 1) {
    throw file.error(
        "several columns could hold the names or the tokens; head one 'Bot' and one 'Token', and "
        "rename the others");
  }
  return TokenColumns{names[0], tokens[0], row.cells.size(), filled.size() > 2, row.separator};
}

bool says_token(const TokenCell& cell) {
  return is_heading_of(std::array{"token"}, cell, true);
}

}  // namespace ghost::sim
