// Reads a user's text file line by line, with any line endings and an optional byte-order mark.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "engine/text/input_error.hpp"

namespace ghost {

inline constexpr std::size_t max_input_bytes = std::size_t{256} << 20;

/// The whole of a file, or of standard input for "-". Throws InputError.
std::string read_file(const std::string& path);

class TextFile {
 public:
  /// Reads standard input for "-". Throws InputError.
  static TextFile open(const std::string& path);

  /// Throws InputError unless `content` is text in UTF-8 or ASCII-compatible bytes.
  TextFile(std::string name, std::string content);

  const std::string& name() const { return name_; }
  std::size_t size() const { return content_.size(); }
  /// All that has not been read.
  std::string_view rest() const {
    return std::string_view{content_}.substr(std::min(offset_, size()));
  }

  /// The next line without the spaces around it. It lives as long as the file is not moved.
  std::optional<std::string_view> next_line();
  /// The same, passing over empty lines.
  std::optional<std::string_view> next_filled_line();
  /// The same, with its spaces.
  std::optional<std::string_view> next_raw_line();

  /// The next line if it is nothing but letters a-z; otherwise nothing is read. This is several
  /// times as quick as `next_line`, and most lines of a word list are of that kind.
  std::string_view next_line_of_letters();

  /// A place to come back to after looking ahead.
  struct Mark {
    std::size_t offset;
    std::size_t line_number;
  };
  Mark mark() const { return {offset_, line_number_}; }
  void rewind(Mark mark) {
    offset_ = mark.offset;
    line_number_ = mark.line_number;
  }
  /// What `next_filled_line` would return, or an empty text at the end.
  std::string_view peek_filled_line();

  /// Of the last line read, from 1.
  std::size_t line_number() const { return line_number_; }
  /// An error at the last line read.
  InputError error(std::string_view cause) const { return {name_, line_number_, cause}; }

 private:
  std::string name_;
  std::string content_;
  std::size_t offset_ = 0;
  std::size_t line_number_ = 0;
};

}  // namespace ghost
