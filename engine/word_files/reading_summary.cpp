#include "engine/word_files/reading_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/text/strings.hpp"

namespace ghost {
namespace {

std::string explain_skipping(WordForm reason, const Alphabet& alphabet) {
  switch (reason) {
    case WordForm::too_long: return fmt::format("of over {} letters", max_word_length);
    case WordForm::other_letters:
      return fmt::format("with {}letters outside {}", alphabet.folds() ? "" : "accents or other ",
                         alphabet.description());
    case WordForm::punctuated: return "with punctuation, digits or spaces";
    default: return "capitalised as names";
  }
}

std::size_t entries_in(const ReadingSummary& summary) {
  std::size_t entries = summary.kept;
  for (const auto& [reason, skipped] : summary.skipped) entries += skipped.entries;
  return entries;
}

std::string describe_skipped(const ReadingSummary& summary, const Alphabet& alphabet) {
  if (summary.skipped.empty()) return "skipped 0";
  std::vector<std::string> reasons;
  reasons.reserve(summary.skipped.size());
  for (const auto& [reason, skipped] : summary.skipped) {
    reasons.push_back(fmt::format("{} {} (such as {})", with_commas(skipped.entries),
                                  explain_skipping(reason, alphabet), quote(skipped.example)));
  }
  const std::size_t entries = entries_in(summary);
  const std::size_t skipped = entries - summary.kept;
  return fmt::format(
      "skipped {} of {} entries ({:.1f}%): {}", with_commas(skipped), with_commas(entries),
      100 * static_cast<double>(skipped) / static_cast<double>(entries), fmt::join(reasons, ", "));
}

std::string describe_words(const ReadingSummary& summary, std::size_t words,
                           const ListLayout& layout) {
  std::string text = words == 0
                         ? "has no usable word"
                         : fmt::format("read {} word{}", with_commas(words), words == 1 ? "" : "s");
  if (layout.has_words_in_all_cells) {
    text += " from all columns";
  } else if (layout.word_column > 0 || layout.count_column || summary.rows_with_unused_cells > 0) {
    text += fmt::format(" {} column {}", words == 0 ? "in" : "from", layout.word_column + 1);
  }
  if (summary.has_counts)
    text += fmt::format(" with counts from column {}", *layout.count_column + 1);
  if (!layout.title.empty()) text += " below the title " + quote(layout.title);
  if (summary.kept > words)
    text += fmt::format(" ({} repeated)", with_commas(summary.kept - words));
  return text;
}

std::string advise_alphabet(const Alphabet& alphabet) {
  const std::vector<std::string_view> codes = Alphabet::codes();
  if (!alphabet.folds() || std::ranges::count(codes, alphabet.name()) > 0) {
    return fmt::format(
        "to play with other letters, give --alphabet one of the codes {}, or all "
        "the letters",
        fmt::join(codes, " "));
  }
  return fmt::format("--alphabet {} is none of the codes {}, so it was taken as all the letters",
                     quote(alphabet.name()), fmt::join(codes, " "));
}

/// Each way in which the list could also have been meant.
void add_advice(std::vector<std::string>& parts, const ReadingSummary& summary,
                const ListLayout& layout, const ListOptions& options) {
  const std::size_t entries = entries_in(summary);
  const auto other_letters = summary.skipped.find(WordForm::other_letters);
  if (other_letters != summary.skipped.end() && other_letters->second.entries * 100 >= entries) {
    parts.push_back(advise_alphabet(options.alphabet));
  }
  if (!summary.marks.empty()) {
    parts.push_back(fmt::format("took the marks {} off words (--word-column line skips such words)",
                                fmt::join(summary.marks, " ")));
  }
  if (!layout.doubtful_word.empty()) {
    parts.push_back(
        fmt::format("took the first line's {} as a word, not as a heading "
                    "(--title-lines {} skips it)",
                    quote(layout.doubtful_word), layout.doubtful_line));
  }
  if (options.spell(layout.title).is_word()) {
    parts.emplace_back("--title-lines 0 takes the title as a word");
  }
  if (options.column.kind != WordColumn::Kind::automatic) return;
  if (summary.skipped_with_spaces > 0 && summary.skipped_with_spaces * 20 >= entries) {
    parts.emplace_back(
        "took entries with spaces as phrases (--word-column N takes each line's Nth "
        "word, and --word-column all takes every word)");
  } else if (layout.has_words_in_all_cells) {
    parts.emplace_back("--word-column N takes only one column");
  } else if (summary.rows_with_unused_cells > 0) {
    parts.emplace_back("--word-column N or all takes other columns");
  }
}

}  // namespace

void ReadingSummary::skip(WordForm reason, std::string_view entry) {
  ++skipped.try_emplace(reason, Skipped{0, entry}).first->second.entries;
  if (entry.find(' ') != std::string_view::npos) ++skipped_with_spaces;
}

std::string ReadingSummary::describe(std::size_t words, const ListLayout& layout,
                                     const ListOptions& options) const {
  std::vector<std::string> parts{describe_words(*this, words, layout)};
  if (words > 0 || !skipped.empty()) parts.push_back(describe_skipped(*this, options.alphabet));
  if (rows_without_entry > 0) {
    parts.push_back(
        fmt::format("that column is empty in {} of the rows", with_commas(rows_without_entry)));
  }
  add_advice(parts, *this, layout, options);
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace ghost
