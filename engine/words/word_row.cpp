#include "engine/words/word_row.hpp"

#include "engine/text/strings.hpp"
#include "engine/words/letters.hpp"

namespace ghost {
namespace {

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

bool has_odd_quotes(std::string_view text) {
  return std::ranges::count(text, '"') % 2 == 1;
}

/// Skips a quoted field of several lines. A quote that is not closed within 20 lines is ignored.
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

bool names_words(std::string_view heading) {
  return is_one_of(heading, {"word", "words", "wordlist", "dictionary", "vocabulary", "term"});
}

bool names_details(std::string_view heading) {
  return is_one_of(heading,
                   {"definition", "meaning", "description", "count", "frequency", "freq", "rank"});
}

bool is_usable(const WordRow& row) {
  return row.form <= WordForm::capitals;
}

/// A title of one word can be recognized only by how it differs from the rows below it.
bool is_title(const WordRow& top, std::span<const WordRow> below) {
  if (below.empty()) return false;
  const auto all_below = [&](auto predicate) { return std::ranges::all_of(below, predicate); };
  if (!top.second_column.empty() && !top.has_count && all_below(&WordRow::has_count)) return true;

  const bool is_odd_case =
      top.word != to_upper(top.word) && top.word.size() > 1 && below.size() > 1 &&
      all_below([](const WordRow& row) { return row.word == to_upper(row.word); });
  if (is_odd_case) return true;

  if (!names_words(top.word)) return false;
  const auto folded = [](const WordRow& row) { return to_lower(row.word); };
  const bool is_out_of_order = below.size() >= 5 && std::ranges::is_sorted(below, {}, folded) &&
                               folded(top) > folded(below.back());
  return is_out_of_order || all_below([&](const WordRow& row) {
           return row.form != top.form || (top.has_count && row.second_column.empty()) ||
                  (!top.has_count && row.has_count);
         });
}

std::optional<WordRow> next_filled_row(TextFile& file) {
  auto row = read_word_row(file);
  while (row && row->word.empty()) row = read_word_row(file);
  return row;
}

std::vector<WordRow> peek_usable_rows(TextFile& file) {
  const TextFile::Mark here = file.mark();
  std::vector<WordRow> rows;
  for (int looked_at = 0; looked_at < 40; ++looked_at) {
    const auto row = next_filled_row(file);
    if (row && is_usable(*row)) rows.push_back(*row);
  }
  file.rewind(here);
  return rows;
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
  row.form = spell_plainly({}, row.word).form;
  if (rest.empty()) return row;
  const std::string_view separator = rest.substr(0, 1);
  rest.remove_prefix(1);
  if (trim(rest).starts_with('"') && has_odd_quotes(rest)) skip_rest_of_quote(file);
  row.second_column = take_field(rest, separator);
  row.has_count = is_count(row.second_column);
  return row;
}

bool skip_title(TextFile& file) {
  constexpr int most_top_rows = 3;
  TextFile::Mark words_start = file.mark();
  const std::size_t start = words_start.offset;
  bool has_passed_a_word = false;
  for (int passed = 0; passed < most_top_rows; ++passed) {
    const auto row = next_filled_row(file);
    if (!row) break;
    if (names_details(row->word) && names_words(row->second_column)) {
      throw file.error("the words are in the second column; make them the first");
    }
    const bool is_first_word = !has_passed_a_word && is_usable(*row);
    if ((names_words(row->word) && names_details(row->second_column)) ||
        (is_first_word && is_title(*row, peek_usable_rows(file)))) {
      words_start = file.mark();
      break;
    }
    has_passed_a_word = has_passed_a_word || is_first_word;
  }
  file.rewind(words_start);
  return words_start.offset != start;
}

}  // namespace ghost
