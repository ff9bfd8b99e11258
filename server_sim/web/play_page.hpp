// The page on which a person plays.
#pragma once

#include <string>

namespace ghost::sim {

/// With `has_visitors`, it asks for a free seat if its address holds no secret.
std::string play_html(bool has_visitors);

}  // namespace ghost::sim
