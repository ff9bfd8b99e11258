#include "server_sim/tokens/invitations.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "proto/limits.hpp"
#include "server_sim/tokens/token_headings.hpp"

namespace ghost::sim {
namespace {

constexpr std::size_t max_invitations = 100'000;
constexpr std::string_view lacks_a_cell =
    "needs a name and a token; fill in the missing one, or put '#' before a title or a note";
constexpr std::string_view has_extra_cells =
    "has more than a name and a token; remove the rest, or separate the columns with commas under "
    "headings such as Name,Token,Notes";

bool has_digit(std::string_view word) {
  return word.find_first_of("0123456789") != std::string_view::npos;
}

bool has_letter(std::string_view word) {
  return to_lower(word) != to_upper(word);
}

/// Titles, headings and notes end in a word or a short number. Most tokens are neither.
enum class TokenShape : std::uint8_t { word, capitalised_word, short_number, other };

TokenShape shape_of(std::string_view token) {
  if (token.size() <= 4 && parse_number<unsigned>(token)) return TokenShape::short_number;
  const std::string lower = to_lower(token);
  if (token.empty() || token.size() > 20 ||
      lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-:") != std::string::npos) {
    return TokenShape::other;
  }
  if (token == lower) return TokenShape::word;
  const bool is_capitalised = token.substr(1) == lower.substr(1) || token == to_upper(token);
  return is_capitalised ? TokenShape::capitalised_word : TokenShape::other;
}

bool looks_random(std::string_view token) {
  return token.size() >= 8 && has_digit(token) && has_letter(token);
}

/// A spreadsheet's error such as #N/A, a heading that it made up, or a date.
bool is_placeholder(std::string_view token) {
  const bool is_date = split(token, "-/.").size() == 3 && !has_letter(token) && token.size() <= 10;
  return token.starts_with('#') || token.starts_with("Column") || is_date;
}

/// Two typed words in lower case, as in "casper one", are a bot's line.
bool is_two_small_words(const Invitation& invitation) {
  const auto& [name, token] = invitation;
  return name == to_lower(name) && name.find(' ') == std::string::npos &&
         shape_of(token) == TokenShape::word;
}

/// Whether a later word of a typed name could be the real token, with a note after it.
bool hides_token(std::string_view name, std::string_view token) {
  const auto words = split(name, " ");
  if (words.size() > 1 && shape_of(token) != TokenShape::other) return true;
  return std::any_of(words.begin() + 1, words.end(), [&](std::string_view word) {
    const bool could_be_token = word.size() >= 16 || (word.size() >= 4 && has_digit(word));
    const bool last_is_likelier =
        token.size() > word.size() && has_digit(token) && has_letter(token);
    return could_be_token && !last_is_likelier;
  });
}

bool has_tab_between_cells(TextFile& file) {
  const TextFile::Mark start = file.mark();
  auto line = file.next_line();
  while (line && (line->starts_with('#') || line->find('\t') == std::string_view::npos)) {
    line = file.next_line();
  }
  file.rewind(start);
  return line.has_value();
}

class InvitationReader {
 public:
  explicit InvitationReader(TextFile file)
      : file_{std::move(file)}, uses_tabs_{has_tab_between_cells(file_)} {}

  std::vector<Invitation> read() && {
    while (const auto line = file_.next_raw_line()) read_line(with_plain_spaces(*line));
    if (invitations_.empty()) {
      throw InputError{file_.name(), "invites nobody; each line needs a name and a token"};
    }
    if (!columns_ && first_could_be_title()) {
      throw InputError{file_.name(), first_line_,
                       "could be a title or headings; if it is, put '#' before it, and if it is a "
                       "bot, put the line Name,Token above it"};
    }
    refuse_odd_token();
    return std::move(invitations_);
  }

 private:
  void read_line(std::string_view line) {
    const std::string_view text = trim(line);
    // Some spreadsheets name their separator on a line such as "sep=;".
    const bool names_separator = text.size() == 5 && text.starts_with("sep=") &&
                                 cell_separators.find(text.back()) != std::string_view::npos;
    if (text.starts_with('#') || names_separator || split(text, ",;=").empty()) return;
    const TokenRow row = row_of(line);
    const std::vector<TokenCell> filled = row.filled();
    if (filled.empty() || (filled.size() == 1 && filled[0].text.starts_with('#'))) return;
    if (take_headings(row)) return;
    add(has_other_columns() ? from_columns(row) : from_pair(row), row.separator == ' ');
  }

  bool has_other_columns() const { return columns_ && columns_->has_others; }

  TokenRow row_of(std::string_view line) const {
    // A spreadsheet quotes only its own separator, so under its headings the others are text.
    const bool follows_headings = columns_ && columns_->separator != ' ' &&
                                  line.find(columns_->separator) != std::string_view::npos;
    if (has_other_columns() || follows_headings) {
      return split_cells(line, {&columns_->separator, 1}, file_);
    }
    // A tab at either end is an empty cell, unless the file is typed and the line has a clear
    // token.
    const bool is_padded = !uses_tabs_ && shape_of(split(line, " \t=").back()) == TokenShape::other;
    const bool has_cells = line.find_first_of(",;") != std::string_view::npos;
    TokenRow row = split_cells(is_padded || has_cells ? trim(line) : line, cell_separators, file_);
    return row.cells.size() == 1 ? split_at_last_word(line) : row;
  }

  /// Headings that were read as an invitation would be a guessable name and token.
  bool take_headings(const TokenRow& row) {
    std::optional<TokenColumns> columns = columns_named_by(row, file_);
    if (columns && !invitations_.empty()) {
      throw file_.error("these headings are not on top; put '#' before any title or repeat");
    }
    const std::vector<TokenCell> filled = row.filled();
    if (!columns && filled.size() == 2) {
      if (says_token(filled[0])) throw file_.error("the tokens come first; put the names first");
      if (invitations_.empty() && says_token(filled[1])) columns.emplace();
    }
    if (columns) columns_ = columns;
    return columns.has_value();
  }

  Invitation from_columns(const TokenRow& row) const {
    if (row.cells.size() <= std::max(columns_->name, columns_->token)) {
      throw file_.error(lacks_a_cell);
    }
    for (std::size_t column = columns_->count; column < row.cells.size(); ++column) {
      if (!row.cells[column].text.empty()) {
        throw file_.error(
            "has more cells than headings; put quotes around a cell with a separator");
      }
    }
    return {row.cells[columns_->name].text, row.cells[columns_->token].text};
  }

  Invitation from_pair(const TokenRow& row) const {
    std::vector<TokenCell> pair = row.filled();
    if (pair.size() != 2) throw file_.error(pair.size() < 2 ? lacks_a_cell : has_extra_cells);
    if (columns_ && columns_->token < columns_->name) std::swap(pair[0], pair[1]);
    const TokenCell& name = pair[0];
    const std::string& token = pair[1].text;
    // After an empty cell, a word is likelier a note than a token.
    const bool has_gap = row.cells[0].text.empty() || row.cells[1].text.empty();
    if (has_gap && shape_of(token) != TokenShape::other) throw file_.error(lacks_a_cell);
    const bool lacks_separator = columns_ && columns_->separator != ' ' && row.separator == ' ';
    if (lacks_separator && shape_of(token) != TokenShape::other) throw file_.error(lacks_a_cell);
    if (name.is_quoted) return {name.text, token};
    if (name.text.find('=') != std::string::npos || name.text.find(" #") != std::string::npos) {
      throw file_.error("has more than a name and a token; a comment needs a line of its own");
    }
    if (row.separator == ' ' && hides_token(name.text, token)) {
      throw file_.error(
          "has more than one word that could be the token; remove what follows the token, or put a "
          "comma between the name and the token; if the line is a title, put '#' before it");
    }
    return {name.text, token};
  }

  void add(Invitation invitation, bool is_typed) {
    if (invitation.name.empty() || invitation.token.empty()) throw file_.error(lacks_a_cell);
    if (!proto::is_valid_name(invitation.name)) {
      throw file_.error(fmt::format("the name is not {}", proto::name_rule));
    }
    if (!proto::is_valid_token(invitation.token)) {
      throw file_.error(
          fmt::format("the token is not {}, without spaces; if the line is a title "
                      "or headings, put '#' before it",
                      proto::token_rule));
    }
    if (invitations_.empty()) {
      first_line_ = file_.line_number();
      first_is_typed_ = is_typed;
    }
    const auto [place, is_new] = places_.emplace(visible_form(invitation.name), places_.size());
    if (!is_new) return check_repeat(invitations_[place->second], invitation);
    typed_lines_ += is_typed ? 1 : 0;
    note_token(invitation, is_typed);
    invitations_.push_back(std::move(invitation));
    if (invitations_.size() > max_invitations) {
      throw file_.error(fmt::format("is past the limit of {} names", with_commas(max_invitations)));
    }
  }

  void note_token(const Invitation& invitation, bool is_typed) {
    const std::string& token = invitation.token;
    const TokenShape shape = shape_of(token);
    const bool is_total = shape == TokenShape::short_number && token.size() < 4;
    // A cell is meant as a token if a heading says so, or if it is unlike a heading or a year.
    const bool is_meant = is_typed ? is_two_small_words(invitation)
                                   : !is_total && (columns_ || shape == TokenShape::word);
    if (is_placeholder(token) || (shape != TokenShape::other && !is_meant)) {
      doubtful_.emplace_back(file_.line_number(), token.size());
    } else if (looks_random(token)) {
      ++random_tokens_;
      random_lengths_.insert(token.size());
    }
  }

  /// Among random tokens, such a one is a surname, a total or a note, unless it is as long as they.
  void refuse_odd_token() const {
    if (2 * random_tokens_ < invitations_.size()) return;
    for (const auto& [line, length] : doubtful_) {
      if (random_lengths_.contains(length)) continue;
      throw InputError{file_.name(), line,
                       "has no token like those of the other lines; give it one, or put '#' before "
                       "a title or a note"};
    }
  }

  void check_repeat(const Invitation& earlier, const Invitation& later) const {
    if (earlier.name != later.name) {
      throw file_.error("this name looks the same as one on an earlier line; change one of them");
    }
    if (earlier.token != later.token) {
      throw file_.error("this name has another token on an earlier line; keep one of them");
    }
  }

  /// No list has the titles and headings of every language. What gives them away is that they end
  /// in a word or a year, and are unlike most of the lines below.
  bool first_could_be_title() const {
    const TokenShape shape = shape_of(invitations_.front().token);
    const std::size_t below = invitations_.size() - 1;
    if (shape == TokenShape::other) return false;
    if (first_is_typed_ && 2 * (typed_lines_ - 1) < below) return true;
    if (first_is_typed_ && is_two_small_words(invitations_.front())) return false;
    const std::size_t alike =
        std::count_if(invitations_.begin() + 1, invitations_.end(),
                      [&](const Invitation& other) { return shape_of(other.token) == shape; });
    return 2 * alike < below;
  }

  TextFile file_;
  bool uses_tabs_;
  std::optional<TokenColumns> columns_;  // once headings have been read
  std::vector<Invitation> invitations_;
  std::unordered_map<std::string, std::size_t> places_;  // by the visible form of the name
  std::size_t first_line_ = 0;
  bool first_is_typed_ = false;  // with a space or '=', not in cells
  std::size_t typed_lines_ = 0;
  std::size_t random_tokens_ = 0;
  std::set<std::size_t> random_lengths_;
  std::vector<std::pair<std::size_t, std::size_t>> doubtful_;  // the line and its token's length
};

}  // namespace

std::vector<Invitation> read_invitations(TextFile file) {
  return InvitationReader{std::move(file)}.read();
}

}  // namespace ghost::sim
