// Forward declarations of Boost.JSON's types, so that headers need not include the library.
#pragma once

namespace boost::json {
class object;  // NOLINT(readability-identifier-naming)
class value;   // NOLINT(readability-identifier-naming)
}  // namespace boost::json
