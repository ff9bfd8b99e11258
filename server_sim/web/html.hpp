// Builds a self-contained HTML page from the files in assets/.
#pragma once

#include <string>

#include "common/text/json_fwd.hpp"

namespace ghost::sim {

enum class Page { tournament, load };

/// The page's script renders `data`, so untrusted text is never parsed as markup.
std::string html_of(Page page, const boost::json::value& data);

}  // namespace ghost::sim
