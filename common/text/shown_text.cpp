#include "common/text/shown_text.hpp"

#include "common/text/unicode.hpp"

namespace ghost {
namespace {

/// Cuts between characters, so that the text stays UTF-8.
std::string cut_to(std::string text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  constexpr std::string_view ellipsis = "...";
  return std::string{whole_characters(text, max_bytes - ellipsis.size())}.append(ellipsis);
}

}  // namespace

std::string shown_text(std::string_view text, std::size_t max_bytes) {
  return cut_to(printable(text.substr(0, max_bytes + 1)), max_bytes);
}

std::string shown_lines(std::string_view text, std::size_t max_bytes) {
  text = text.substr(0, max_bytes + 1);
  std::string shown;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    shown += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return cut_to(shown + printable(text), max_bytes);
}

}  // namespace ghost
