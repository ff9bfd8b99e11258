#include "engine/player/match_view.hpp"

#include "engine/rules/words_in_play.hpp"

namespace ghost {

MatchView::MatchView(const MatchSetup& setup)
    : rules_{&setup.rules},
      seed_{setup.seed},
      words_{setup.house_words.applied_to(setup.dictionary, setup.scoreboard.seats_in().size())},
      scoreboard_{setup.scoreboard},
      seat_{setup.seat} {}

void MatchView::use_dictionary(std::shared_ptr<const Dictionary> dictionary,
                               const SharedHouseWords& house_words) {
  words_ = house_words.applied_to(*dictionary, words_.players());
  own_dictionary_ = std::move(dictionary);
}

void MatchView::set_round(const Round& round, std::chrono::microseconds time_left) {
  round_ = &round;
  time_left_ = time_left;
  words_.follow(round.sequence.view());
}

void MatchView::apply(const Verdict& verdict) {
  scoreboard_.lose_round(verdict.loser);
  if (scoreboard_.finished()) return;
  retire_word(words_, *rules_, verdict);
  words_.set_players(scoreboard_.seats_in().size());
}

}  // namespace ghost
