#include "engine/word_files/list_layout.hpp"

#include <span>

#include "engine/text/strings.hpp"
#include "engine/word_files/word_counts.hpp"

namespace ghost {
namespace {

/// As in "(verb)", "- to cook" and "v.".
bool starts_a_note(std::string_view cell) {
  constexpr std::array<std::string_view, 6> dashes{"-", "--", "–", "—", "=", ":"};
  return cell.find_first_of("([{</#") == 0 || std::ranges::count(dashes, cell) > 0 ||
         (cell.size() <= 5 && (cell.ends_with('.') || cell.ends_with(".,")));
}

/// Whether the cells that follow a word after one space belong to it, as "cream" does to "ice".
bool continues_phrase(std::string_view word, std::span<const std::string_view> rest,
                      const ListLayout& layout, const ListOptions& options) {
  if (starts_a_note(rest.front()) || (layout.count_column && is_count(rest.front()))) return false;
  if (!layout.is_in_capitals || word != to_upper(word)) return true;
  if (options.spell(rest.front()).form == WordForm::capitals) return true;
  // Behind a word in capitals, lower case is a definition.
  return std::ranges::none_of(rest, [&](std::string_view cell) {
    return cell != to_upper(cell) || options.spell(cell).form == WordForm::lower_case;
  });
}

}  // namespace

ListEntry ListEntry::from_cell(std::string_view cell) {
  // Those of 12dicts, and those with which Scrabble lists mark new words.
  const std::size_t last = cell.find_last_not_of("!#$%&*+:<=>^~");
  if (last == std::string_view::npos) return {cell};
  return {cell.substr(0, last + 1), cell.substr(last + 1)};
}

ListEntry ListLayout::entry_of(const Row& row, const ListOptions& options) const {
  const std::string_view cell = row[word_column];
  if (separator == Separator::none) return {cell};
  ListEntry entry = ListEntry::from_cell(cell);
  if (count_column && is_count(row[*count_column])) entry.count = row[*count_column];

  const bool may_be_phrase = row.is_spaced && word_column + 1 < row.cells.size() &&
                             entry.marks.empty() &&
                             options.column.kind == WordColumn::Kind::automatic;
  if (!may_be_phrase) return entry;
  const auto rest = std::span{row.cells}.subspan(word_column + 1);
  const std::string_view gap{cell.end(), rest.front().begin()};
  if ((gap == " " || gap == no_break_space) && continues_phrase(cell, rest, *this, options)) {
    entry.word = {cell.begin(), row.line.end()};
  }
  return entry;
}

}  // namespace ghost
