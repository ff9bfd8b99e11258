#include "common/http/metrics.hpp"

#include <cmath>

#include <fmt/format.h>

namespace ghost::http {
namespace {

std::string escaped(std::string_view value) {
  std::string text;
  for (const char c : value) {
    if (c == '\\' || c == '"' || c == '\n') text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text;
}

std::string sample_text(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "+Inf" : "-Inf";
  return fmt::format("{}", value);
}

}  // namespace

Metrics& Metrics::start(std::string_view name, std::string_view type, std::string_view help) {
  family_ = name;
  text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
  return *this;
}

Metrics& Metrics::write(double value, std::initializer_list<Label> labels,
                        std::string_view suffix) {
  text_.append(family_).append(suffix);
  for (char separator = '{'; const Label& label : labels) {
    text_ += fmt::format("{}{}=\"{}\"", separator, label.name, escaped(label.value));
    separator = ',';
  }
  text_ += fmt::format("{} {}\n", labels.size() == 0 ? "" : "}", sample_text(value));
  return *this;
}

}  // namespace ghost::http
