// Tells a title or a row of headings from the words below it.
#pragma once

#include <optional>
#include <span>

#include "engine/word_files/list_layout.hpp"

namespace ghost {

/// What a heading says that its column has.
enum class Heading { unknown, words, counts, details };

Heading heading_kind(std::string_view cell);

/// The row at the top that names a column of words and another column.
std::optional<std::size_t> find_headings(std::span<const Row> rows);

/// The row at the top that would give a word, but differs from the rows below as a title does.
std::optional<std::size_t> find_title(std::span<const Row> rows, const ListLayout& layout,
                                      const ListOptions& options);

}  // namespace ghost
