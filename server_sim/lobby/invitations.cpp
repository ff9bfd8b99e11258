#include "server_sim/lobby/invitations.hpp"

#include <unordered_map>

#include <fmt/format.h>

#include "engine/text/strings.hpp"
#include "engine/words/letters.hpp"
#include "proto/limits.hpp"

namespace ghost::sim {
namespace {

constexpr std::size_t max_invitations = 100'000;
constexpr std::string_view separators = " \t,;=";

std::string_view unquote(std::string_view cell) {
  const bool is_quoted = cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"');
  return is_quoted ? trim(cell.substr(1, cell.size() - 2)) : cell;
}

/// The token is the last word, since a name may have spaces in it. A token in base64 ends in '='.
Invitation parse_line(std::string_view line, const TextFile& file) {
  line = line.substr(0, line.find_last_not_of(" \t,;") + 1);
  const std::size_t gap = line.find_last_of(separators, line.find_last_not_of("=\""));
  const std::size_t name_end = line.find_last_not_of(separators, gap);
  if (gap == std::string_view::npos || name_end == std::string_view::npos) {
    throw file.error("needs a name, then a space, then a token");
  }
  const std::string_view name = unquote(line.substr(0, name_end + 1));
  const std::string_view token = unquote(line.substr(gap + 1));
  if (name.find_first_of("\t,;=") != std::string_view::npos ||
      name.find(" #") != std::string_view::npos) {
    throw file.error("has more than a name and a token; a comment needs a line of its own");
  }
  if (!proto::is_valid_name(name)) {
    throw file.error(fmt::format("the name is not {}", proto::name_rule));
  }
  if (token.empty() || !proto::is_valid_token(token)) {
    throw file.error(fmt::format("the token is not {}", proto::token_rule));
  }
  return {std::string{name}, std::string{token}};
}

bool is_token_heading(std::string_view cell) {
  return to_lower(cell) == "token" || to_lower(cell) == "tokens";
}

/// A heading row or a title that was read as an invitation would be a guessable name and token.
bool is_headings(const Invitation& row, bool is_first, const TextFile& file) {
  if (is_token_heading(row.name)) throw file.error("the tokens come first; put the names first");
  const bool names_columns = to_lower(row.name) == "name" && is_spellable(to_lower(row.token));
  if (names_columns && !is_first) {
    throw file.error("these headings are not on top; put '#' before them and before any title");
  }
  return is_first && (names_columns || is_token_heading(row.token));
}

}  // namespace

std::vector<Invitation> read_invitations(TextFile file) {
  std::vector<Invitation> invitations;
  std::unordered_map<std::string, std::size_t> places;
  while (const auto line = file.next_filled_line()) {
    if (line->starts_with('#') || split(*line, separators).empty()) continue;
    Invitation invitation = parse_line(with_plain_spaces(*line), file);
    if (is_headings(invitation, invitations.empty(), file)) continue;
    const auto [place, is_new] = places.emplace(invitation.name, invitations.size());
    if (is_new) {
      invitations.push_back(std::move(invitation));
    } else if (invitations[place->second] != invitation) {
      throw file.error("this name has another token on an earlier line; keep one of them");
    }
    if (invitations.size() > max_invitations) {
      throw file.error(fmt::format("is past the limit of {} names", with_commas(max_invitations)));
    }
  }
  if (invitations.empty()) {
    throw InputError{file.name(), "invites nobody; each line needs a name and a token"};
  }
  return invitations;
}

}  // namespace ghost::sim
