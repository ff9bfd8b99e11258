// Prints what `crack` found, or what to try if it found nothing.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <boost/json/object.hpp>

#include "common/cli/log.hpp"
#include "engine/cipher/either_key.hpp"

namespace ghost::bot {

inline constexpr int most_unlisted_words = 5;

/// The flags that decide what a search covers.
struct CrackScope {
  std::optional<cipher::KeyKind> key;  // none for either
  int unlisted = 0;
  bool is_whole = false;
  bool has_clues = false;
  bool keeps_names = false;
};

/// What to say of `words` if they got no reading. It names only flags that would widen `scope`.
std::string advice_for(const CrackScope& scope, cipher::Verdict verdict, std::string_view words);

/// In each of these, `advice` is used only if there is no reading.
void print_line(const cipher::WholeRanking& whole, std::string_view line, std::string_view advice);
/// Prints only the plaintext, so that it can go to a file, and logs the rest.
void print_whole(const cipher::WholeRanking& whole, std::string_view text, std::string_view advice,
                 const cli::Log& log);

/// With `has_unlisted`, it lists the unlisted words even if there are none.
boost::json::object crack_json(const cipher::KeyedRanking& found, std::string_view text,
                               std::size_t line_number, bool has_unlisted, std::string_view advice);

}  // namespace ghost::bot
