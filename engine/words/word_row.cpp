#include "engine/words/word_row.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "engine/text/strings.hpp"
#include "engine/words/letters.hpp"

namespace ghost {
namespace {

Spelling spelling_of(std::string_view word) {
  if (std::ranges::any_of(word, [](unsigned char byte) { return byte >= 0x80; })) {
    return Spelling::accented;
  }
  if (!std::ranges::all_of(word, [](char c) { return is_letter(to_lower(c)); })) {
    return Spelling::punctuated;
  }
  if (word.size() > max_word_length) return Spelling::too_long;
  const auto capitals = std::ranges::count_if(word, is_capital);
  if (capitals == 0) return Spelling::lower_case;
  return capitals > 1 && capitals == std::ssize(word) ? Spelling::capitals : Spelling::capitalised;
}

/// Takes the next field off `rest`, without its quotes if a spreadsheet put it in some.
std::string_view take_field(std::string_view& rest, std::string_view separators) {
  rest = trim(rest);
  const std::size_t closing = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
  const bool is_quoted = closing != std::string_view::npos;
  const auto* const end = std::find_first_of(rest.begin() + (is_quoted ? closing : 0), rest.end(),
                                             separators.begin(), separators.end());
  std::string_view field = trim({rest.begin(), end});
  if (is_quoted && field.size() == closing + 1) field = trim(field.substr(1, closing - 1));
  rest = {end, rest.end()};
  return field;
}

/// A comma before exactly three digits groups thousands, and any other is a decimal point.
std::optional<double> parse_count(std::string_view text) {
  if (text.empty() || text.front() > '9') return std::nullopt;
  const bool has_point_groups = std::ranges::count(text, '.') > 1;
  std::string plain;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char c = text[index];
    const auto digits = text.substr(index + 1).substr(0, 4);
    const bool groups = std::min(digits.find_first_not_of("0123456789"), digits.size()) == 3;
    if (groups && (c == ',' || c == ' ' || c == '\'' || (c == '.' && has_point_groups))) continue;
    plain += c == ',' ? '.' : c;
  }
  const auto count = parse_number<double>(plain);
  return count && *count >= 0 && std::isfinite(*count) ? count : std::nullopt;
}

bool has_odd_quotes(std::string_view text) {
  return std::ranges::count(text, '"') % 2 == 1;
}

/// A quote that is not closed at the end of a line soon after was only a stray one.
void skip_rest_of_quote(TextFile& file) {
  const TextFile::Mark here = file.mark();
  for (int lines = 0; lines < 20; ++lines) {
    const std::string_view line = file.next_line().value_or("");
    if (!has_odd_quotes(line)) continue;
    if (line.ends_with('"')) return;
    break;
  }
  file.rewind(here);
}

bool is_binary(char c) {
  constexpr char end_of_dos_file = 0x1a;
  return static_cast<unsigned char>(c) < ' ' && !is_space(c) && c != end_of_dos_file;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, to_lower(text)) != choices.end();
}

/// A title that is one word gives itself away only by differing from the rows below it.
bool is_title(const WordRow& top, std::span<const WordRow> below) {
  if (below.empty()) return false;
  const auto all_below = [&](auto predicate) { return std::ranges::all_of(below, predicate); };
  const auto has_count = [](const WordRow& row) { return row.count.has_value(); };
  if (!top.second_column.empty() && !top.count && all_below(has_count)) return true;

  const bool is_odd_case =
      top.spelling != Spelling::capitals && top.word.size() > 1 && below.size() > 1 &&
      all_below([](const WordRow& row) { return row.word == to_upper(row.word); });
  if (is_odd_case) return true;

  if (!is_one_of(top.word, {"word", "words", "wordlist", "dictionary", "vocabulary", "term"})) {
    return false;
  }
  const auto folded = [](const WordRow& row) { return to_lower(row.word); };
  const bool is_out_of_order = below.size() >= 5 && std::ranges::is_sorted(below, {}, folded) &&
                               folded(top) > folded(below.back());
  return is_out_of_order ||
         is_one_of(top.second_column, {"definition", "meaning", "description", "count"}) ||
         all_below([&](const WordRow& row) {
           return row.spelling != top.spelling || (top.count && row.second_column.empty()) ||
                  (!top.count && row.count);
         });
}

std::optional<WordRow> next_filled_row(TextFile& file) {
  auto row = read_word_row(file);
  while (row && row->word.empty()) row = read_word_row(file);
  return row;
}

}  // namespace

std::optional<WordRow> read_word_row(TextFile& file) {
  const auto line = file.next_line();
  if (!line) return std::nullopt;
  if (std::ranges::any_of(*line, is_binary)) {
    throw file.error("has control characters, so it is not text; save the list as UTF-8 text");
  }
  if (line->starts_with('#')) return WordRow{};

  std::string_view rest = *line;
  WordRow row{take_field(rest, "\t,;")};
  row.spelling = spelling_of(row.word);
  if (rest.empty()) return row;
  const std::string_view separator = rest.substr(0, 1);
  rest.remove_prefix(1);
  if (trim(rest).starts_with('"') && has_odd_quotes(rest)) skip_rest_of_quote(file);
  row.second_column = take_field(rest, separator);
  row.count = parse_count(row.second_column);
  return row;
}

bool skip_title(TextFile& file) {
  // A title of several words is no word anyway, but column headings may follow it.
  const TextFile::Mark start = file.mark();
  auto top = next_filled_row(file);
  if (top && top->word.find(' ') != std::string_view::npos) top = next_filled_row(file);
  const TextFile::Mark after = file.mark();
  std::vector<WordRow> below;
  for (int looked_at = 0; looked_at < 40; ++looked_at) {
    const auto row = next_filled_row(file);
    if (row && row->spelling <= Spelling::capitals) below.push_back(*row);
  }
  const bool has_title = top && is_title(*top, below);
  file.rewind(has_title ? after : start);
  return has_title;
}

}  // namespace ghost
