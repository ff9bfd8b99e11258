#include "server_sim/web/html.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "common/text/json_text.hpp"
#include "server_sim/web/assets.hpp"

namespace ghost::sim {

std::string html_of(Page page, const boost::json::value& data) {
  using namespace assets;
  const bool is_load = page == Page::load;
  const std::string script =
      is_load ? std::string{elements_js} + chart_js + load_js + comparison_js
              : std::string{elements_js} + chart_js + names_js + address_js + standings_js +
                    cross_table_js + history_js + match_filter_js + bot_view_js + table_js +
                    match_frames_js + replay_js + scene_js + tournament_js + live_js + report_js;
  // A '<' in the JSON could end the script element that holds it.
  const std::string json = boost::replace_all_copy(json_text(data), "<", "\\u003c");
  return fmt::format(frame_html, fmt::arg("style", std::string{theme_css} + style_css),
                     fmt::arg("body", is_load ? load_html : tournament_html),
                     fmt::arg("data", json), fmt::arg("script", script));
}

}  // namespace ghost::sim
