// The names that may join, and the token of each.
#pragma once

#include <string>
#include <vector>

#include "server_sim/tokens/token_row.hpp"

namespace ghost::sim {

inline constexpr std::size_t min_token_length = 16;

struct Login {
  std::string name;
  std::string token;

  bool operator==(const Login&) const = default;
};

/// What a row of headings says.
struct TokenColumns {
  std::size_t name = 0;
  std::size_t token = 1;
  std::size_t count = 2;
  char separator = ',';
};

struct TokenFile {
  std::vector<Login> logins;
  std::optional<TokenColumns> columns;
  std::vector<std::size_t> title_lines;  // above the first login, and neither comments nor headings

  /// A line that this file can take at its end.
  std::string line_for(const Login& login) const;
};

/// Throws InputError, which never quotes the file: any part of it may be a secret.
TokenFile read_token_file(TextFile file);

}  // namespace ghost::sim
