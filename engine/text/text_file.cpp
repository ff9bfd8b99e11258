#include "engine/text/text_file.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "engine/text/strings.hpp"

namespace ghost {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string display_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

InputError unreadable(const std::string& path) {
  return {display_name(path), "cannot be read: " + std::generic_category().message(errno)};
}

InputError too_large(const std::string& path) {
  return {display_name(path),
          fmt::format("is larger than the limit of {} MiB", max_input_bytes >> 20)};
}

void refuse_if_packed(const std::string& name, std::string_view content) {
  struct Format {
    std::string_view name;
    std::string_view reader;
    std::string_view signature;
    std::size_t offset = 0;
  };
  for (const Format& format :
       std::initializer_list<Format>{{"gzip", "zcat", "\x1f\x8b"},
                                     {"zip", "unzip -p", "PK\x03\x04"},
                                     {"bzip2", "bzcat", "1AY&SY", 4},
                                     {"xz", "xzcat", "\xfd\x37zXZ"},
                                     {"zstd", "zstdcat", "\x28\xb5\x2f\xfd"},
                                     {"7z", "7z x -so", "7z\xbc\xaf"},
                                     {"tar", "tar -xOf", {"ustar\0", 6}, 257},
                                     {"tar", "tar -xOf", {"ustar  \0", 8}, 257}}) {
    if (!content.substr(std::min(format.offset, content.size())).starts_with(format.signature))
      continue;
    throw InputError{name,
                     fmt::format("is packed with {}, so it is not UTF-8 text; unpack it, or "
                                 "give <({} FILE) in its place{}",
                                 format.name, format.reader,
                                 format.name == "zip" ? ", or save a spreadsheet as CSV" : "")};
  }
}

/// How many of the eight bytes at `text` are a-z before one is not.
std::size_t leading_letters(const char* text) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t each = 0x0101010101010101;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  // A byte's top bit ends up set if it is below 'a', above 'z' or not ASCII. Only such a byte
  // carries into the next.
  const std::uint64_t others =
      ~(bytes + each * (0x80 - 'a')) | (bytes + each * (0x7f - 'z')) | bytes;
  return std::countr_zero(others & (each * 0x80)) / 8;
}

}  // namespace

std::string read_file(const std::string& path) {
  const File file{path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rbe")};
  if (!file) throw unreadable(path);

  std::error_code has_no_size;
  const std::size_t size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size && size > max_input_bytes) throw too_large(path);

  std::string content;
  for (std::size_t wanted = has_no_size ? BUFSIZ : size + 1;; wanted = 1 << 16) {
    const std::size_t before = content.size();
    content.resize(before + wanted);
    content.resize(before + std::fread(&content[before], 1, wanted, file.get()));
    if (std::ferror(file.get()) != 0) throw unreadable(path);
    if (content.size() > max_input_bytes) throw too_large(path);
    if (std::feof(file.get()) != 0) return content;
  }
}

TextFile TextFile::open(const std::string& path) {
  return {display_name(path), read_file(path)};
}

TextFile::TextFile(std::string name, std::string content)
    : name_{std::move(name)}, content_{std::move(content)} {
  refuse_if_packed(name_, content_);
  if (content_.find('\0') != std::string::npos) {
    throw InputError{name_, "has NUL bytes, so it is binary or UTF-16; save it as UTF-8 text"};
  }
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (content_.starts_with(byte_order_mark)) offset_ = byte_order_mark.size();
}

std::optional<std::string_view> TextFile::next_raw_line() {
  if (offset_ >= content_.size()) return std::nullopt;
  const std::string_view unread = rest();
  const std::string_view line{
      unread.begin(), std::ranges::find_if(unread, [](char c) { return c == '\n' || c == '\r'; })};
  offset_ += line.size() + (unread.substr(line.size()).starts_with("\r\n") ? 2 : 1);
  ++line_number_;
  return line;
}

std::optional<std::string_view> TextFile::next_line() {
  const auto line = next_raw_line();
  return line ? std::optional{trim(*line)} : std::nullopt;
}

std::optional<std::string_view> TextFile::next_filled_line() {
  auto line = next_line();
  while (line && line->empty()) line = next_line();
  return line;
}

std::string_view TextFile::next_line_of_letters() {
  // The last few bytes are left to `next_line`, so that reading ahead stays within the content.
  const std::size_t start = offset_;
  for (std::size_t end = start; end + 18 <= content_.size(); end += 16) {
    const std::size_t first = leading_letters(&content_[end]);
    const std::size_t letters = first + (first / 8) * leading_letters(&content_[end + 8]);
    if (letters == 16) continue;
    end += letters;
    const std::size_t newline = end + (content_[end] == '\r' ? 1 : 0);
    if (end == start || content_[newline] != '\n') break;
    offset_ = newline + 1;
    ++line_number_;
    return {&content_[start], end - start};
  }
  return {};
}

std::string_view TextFile::peek_filled_line() {
  const Mark here = mark();
  const std::string_view line = next_filled_line().value_or("");
  rewind(here);
  return line;
}

}  // namespace ghost
