#include "server_sim/web/load_page.hpp"

#include "server_sim/web/html.hpp"

namespace ghost::sim {

std::string load_page(const boost::json::object& report) {
  return html_of(Page::load, report);
}

}  // namespace ghost::sim
