// Assertions on messages.
#pragma once

#include <string>
#include <string_view>

#include <boost/test/unit_test.hpp>

#include "engine/text/input_error.hpp"

namespace ghost::test {

inline boost::test_tools::assertion_result contains(std::string_view text, std::string_view part) {
  boost::test_tools::assertion_result found{text.find(part) != std::string_view::npos};
  found.message() << '"' << part << "\" is not in \"" << text << '"';
  return found;
}

/// The message with which `action` refuses its input.
template <class Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace ghost::test
