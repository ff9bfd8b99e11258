#include "server_sim/web/html.hpp"

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "server_sim/web/assets.hpp"

namespace ghost::sim {
namespace {

/// JSON without a '<', which could end the script element that holds it.
std::string inert_json(const boost::json::value& data) {
  std::string text;
  for (const char c : boost::json::serialize(data)) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

std::string html_of(Page page, const boost::json::value& data) {
  using namespace assets;
  const bool is_load = page == Page::load;
  const std::string script =
      is_load ? std::string{elements_js} + chart_js + load_js
              : std::string{elements_js} + standings_js + table_js + replay_js + tournament_js;
  return fmt::format(frame_html, fmt::arg("style", style_css),
                     fmt::arg("body", is_load ? load_html : tournament_html),
                     fmt::arg("data", inert_json(data)), fmt::arg("script", script));
}

}  // namespace ghost::sim
