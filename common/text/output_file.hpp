// Writes the files that a user asks for, whole or not at all.
#pragma once

#include <string>
#include <string_view>

namespace ghost {

/// Who may read a file that did not exist.
enum class Readers { usual, owner };

/// Replaces a file so that a crash at any moment leaves the old content or the new. The file keeps
/// its permissions. A device, a pipe or one of this process's streams is written to instead.
/// Throws std::system_error.
void replace_file(const std::string& path, std::string_view content,
                  Readers readers = Readers::usual);

/// Throws InputError if `replace_file` would be refused, so that a long run does not fail at its
/// end. An empty path means that no file is wanted, and passes.
void require_writable(const std::string& path);

}  // namespace ghost
