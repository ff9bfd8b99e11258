#include "proto/invitation.hpp"

#include "common/net/crypto.hpp"
#include "common/text/percent_encoding.hpp"
#include "engine/text/input_error.hpp"

namespace ghost::proto {

Invitation Invitation::parse(std::string_view text) {
  // The shell of Windows keeps quotes in a variable, and mail programs add brackets.
  const std::vector<std::string_view> parts = split(text, "@/\"'<>");
  const std::size_t colon = parts.size() == 4 ? parts[1].find(':') : std::string_view::npos;
  if (colon == std::string_view::npos || parts[0] != "ghost:" ||
      parts[3].size() != 2 * net::sha256_bytes) {
    throw InputError{
        "this is not a whole invitation; copy all of the word that starts with ghost://"};
  }
  return {net::Address::parse(parts[2]), percent_decoded(parts[1].substr(0, colon)),
          percent_decoded(parts[1].substr(colon + 1)), to_lower(parts[3])};
}

std::string Invitation::text() const {
  return fmt::format("ghost://{}:{}@{}/{}", percent_encoded(name), percent_encoded(token),
                     server.to_string(), fingerprint);
}

}  // namespace ghost::proto
