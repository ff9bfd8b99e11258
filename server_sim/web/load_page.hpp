// A load test's report as a page of charts.
#pragma once

#include <string>

#include <boost/json/object.hpp>

namespace ghost::sim {

/// One self-contained HTML file. Besides the counts and percentiles that `load --json` prints, it
/// shows `title`, `target_rate`, `percentiles`, `timeline` and `sweep`, if the report has them.
std::string load_page(const boost::json::object& report);

}  // namespace ghost::sim
