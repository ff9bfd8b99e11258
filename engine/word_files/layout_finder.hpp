// Finds the title and the columns of a word list from its first rows.
#pragma once

#include "engine/word_files/list_layout.hpp"

namespace ghost {

/// Leaves `file` below any title. Throws InputError for a format that is no list of words.
ListLayout find_layout(TextFile& file, const ListOptions& options);

}  // namespace ghost
