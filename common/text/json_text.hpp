// Writes JSON as text, with numbers in the form in which people write them.
#pragma once

#include <string>

#include "common/text/json_fwd.hpp"

namespace ghost {

/// Use this and not boost::json::serialize, which writes 321.536 as 3.21536E2. A number has the
/// fewest digits that read back exactly. JSON has no NaN or infinity, so those become null.
std::string json_text(const boost::json::value& value);
std::string json_text(const boost::json::object& object);

}  // namespace ghost
