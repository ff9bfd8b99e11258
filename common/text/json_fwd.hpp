// Declares Boost.JSON's types, for headers that need not pay for its own.
#pragma once

namespace boost::json {
class object;  // NOLINT(readability-identifier-naming)
class value;   // NOLINT(readability-identifier-naming)
}  // namespace boost::json
