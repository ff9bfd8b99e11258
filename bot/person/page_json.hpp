// What a person's page is told of the game and of a match, so that it has no rules of its own.
#pragma once

#include "bot/person/shown_match.hpp"
#include "common/text/json_fwd.hpp"

namespace ghost::bot {

boost::json::object rules_json(const Rules& rules);
boost::json::object variant_json(const Rules& rules);
boost::json::object match_json(const ShownMatch& match, net::Time now);

}  // namespace ghost::bot
