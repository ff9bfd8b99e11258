#include "server_sim/web/play_page.hpp"

#include <fmt/format.h>

#include "server_sim/web/assets.hpp"
#include "server_sim/web/play_assets.hpp"

namespace ghost::sim {

std::string play_html(bool has_visitors) {
  using namespace assets;
  return fmt::format(play_page_html, fmt::arg("style", std::string{theme_css} + play_page_css),
                     fmt::arg("has_visitors", has_visitors),
                     fmt::arg("script", std::string{elements_js} + play_link_js + play_board_js +
                                            play_match_js + play_page_js));
}

}  // namespace ghost::sim
