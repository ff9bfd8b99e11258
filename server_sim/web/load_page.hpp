// A load test's report as a page of charts.
#pragma once

#include <string>

#include <boost/json/object.hpp>

namespace ghost::sim {

/// One self-contained HTML file, from what `load --json` prints.
std::string load_page(const boost::json::object& report);

}  // namespace ghost::sim
