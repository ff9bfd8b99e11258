// The error for bad input that a user can correct: a flag, a setting or a file.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ghost {

class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  InputError(std::string_view file, std::string_view cause)
      : InputError{std::string{file}.append(": ").append(cause)} {}

  InputError(std::string_view file, std::size_t line, std::string_view cause)
      : InputError{std::string{file}.append(":").append(std::to_string(line)), cause} {}
};

}  // namespace ghost
