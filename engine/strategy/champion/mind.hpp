// The champion's choices in one tournament, with an open dictionary or a private one.
#pragma once

#include <memory>
#include <optional>

#include "engine/strategy/champion/planning/groundwork.hpp"
#include "engine/strategy/strategy.hpp"

namespace ghost::champion {

class Mind {
 public:
  virtual ~Mind() = default;

  virtual Move move(const MatchView& view, Opponents opponents) = 0;
  /// None leaves it to the match's own words.
  virtual std::optional<Sequence> name_word(const MatchView& view, Opponents opponents) = 0;
  virtual void end_round() = 0;
  virtual std::unique_ptr<Study> next_study() = 0;
};

/// `memory` outlives the mind.
std::unique_ptr<Mind> make_open_mind(std::shared_ptr<const Groundwork> groundwork,
                                     const Memory& memory);
std::unique_ptr<Mind> make_private_mind(std::shared_ptr<const Groundwork> groundwork,
                                        const Memory& memory);

}  // namespace ghost::champion
