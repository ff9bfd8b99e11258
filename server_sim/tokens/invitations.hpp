// The names that may join, and the token of each.
#pragma once

#include <string>
#include <vector>

#include "engine/text/text_file.hpp"

namespace ghost::sim {

struct Invitation {
  std::string name;
  std::string token;

  bool operator==(const Invitation&) const = default;
};

/// A name and a token on each line. Throws InputError, which never quotes the file: either column
/// may hold a secret.
std::vector<Invitation> read_invitations(TextFile file);

}  // namespace ghost::sim
