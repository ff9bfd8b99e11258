// Reads cryptograms from a user's file, for `crack` and for a tournament's jobs.
#pragma once

#include <optional>
#include <string_view>

#include "engine/text/text_file.hpp"

namespace ghost {

/// The next line that is not empty. Throws InputError if it is too long or not UTF-8.
std::optional<std::string_view> read_cryptogram(TextFile& file);

/// The rest of the file with all its spaces and line ends, which has a higher limit on its length.
std::string_view read_whole_cryptogram(TextFile& file);

}  // namespace ghost
