// Writes measurements in Prometheus's text format.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "common/http/server.hpp"

namespace ghost::http {

struct Label {
  std::string_view name;
  std::string_view value;  // any UTF-8 text
};

/// A family's samples come right after it:
///
///     metrics.counter("ghost_wins_total", "Matches won.").sample(3, {{"bot", name}});
class Metrics {
 public:
  /// Each starts a family. A counter's name ends in "_total"; times are in "_seconds".
  Metrics& counter(std::string_view name, std::string_view help) {
    return start(name, "counter", help);
  }
  Metrics& gauge(std::string_view name, std::string_view help) {
    return start(name, "gauge", help);
  }
  Metrics& summary(std::string_view name, std::string_view help) {
    return start(name, "summary", help);
  }

  /// A summary has samples with the label "quantile", and with the suffixes "_sum" and "_count".
  Metrics& sample(auto value, std::initializer_list<Label> labels = {},
                  std::string_view suffix = "") {
    return write(static_cast<double>(value), labels, suffix);
  }

  /// The answer to a request for /metrics.
  Resource resource() const { return {"text/plain; version=0.0.4; charset=utf-8", text_}; }

 private:
  Metrics& start(std::string_view name, std::string_view type, std::string_view help);
  Metrics& write(double value, std::initializer_list<Label> labels, std::string_view suffix);

  std::string family_;
  std::string text_;
};

}  // namespace ghost::http
