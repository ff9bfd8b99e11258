#include "common/text/json_text.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <boost/json/serialize.hpp>

namespace ghost {
namespace {

/// As in JavaScript, only the very small and the very large have an exponent.
std::string json_number(double number) {
  if (!std::isfinite(number)) return "null";
  if (number == 0) return "0";
  const bool is_plain = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
  const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr};
}

struct JsonWriter {
  std::string text;

  void write(const boost::json::value& value) {
    if (value.is_object()) return write(value.get_object());
    if (value.is_array()) return write(value.get_array());
    text += value.is_double() ? json_number(value.get_double()) : boost::json::serialize(value);
  }

  void write(const boost::json::array& array) {
    text += '[';
    for (const char* separator = ""; const boost::json::value& item : array) {
      text += std::exchange(separator, ",");
      write(item);
    }
    text += ']';
  }

  void write(const boost::json::object& object) {
    text += '{';
    for (const char* separator = ""; const auto& member : object) {
      text += std::exchange(separator, ",");
      text += boost::json::serialize(member.key()) + ':';
      write(member.value());
    }
    text += '}';
  }
};

}  // namespace

std::string json_text(const boost::json::value& value) {
  JsonWriter writer;
  writer.write(value);
  return std::move(writer.text);
}

std::string json_text(const boost::json::object& object) {
  JsonWriter writer;
  writer.write(object);
  return std::move(writer.text);
}

}  // namespace ghost
