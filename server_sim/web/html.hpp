// Puts a page together from the files in assets/, as one that fetches nothing from elsewhere.
#pragma once

#include <string>

#include "common/text/json_fwd.hpp"

namespace ghost::sim {

enum class Page { tournament, load };

/// The page's script draws `data`, so no text but ours is ever read as markup.
std::string html_of(Page page, const boost::json::value& data);

}  // namespace ghost::sim
