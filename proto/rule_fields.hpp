// Which field of the message Rules carries each rule that is a number.
#pragma once

#include <array>
#include <string_view>

#include "proto/ghost.pb.h"

namespace ghost::proto {

struct RuleField {
  std::string_view rule;  // its name in the engine's `rule_table`
  int number;
};

inline constexpr std::array rule_fields{RuleField{"players", v1::Rules::kPlayersFieldNumber},
                                        RuleField{"lives", v1::Rules::kLivesFieldNumber},
                                        RuleField{"rounds", v1::Rules::kRoundsFieldNumber},
                                        RuleField{"min-length", v1::Rules::kMinLengthFieldNumber},
                                        RuleField{"opening", v1::Rules::kOpeningFieldNumber},
                                        RuleField{"completion", v1::Rules::kCompletionFieldNumber},
                                        RuleField{"no-repeats", v1::Rules::kNoRepeatsFieldNumber},
                                        RuleField{"variant", v1::Rules::kVariantFieldNumber}};

}  // namespace ghost::proto
