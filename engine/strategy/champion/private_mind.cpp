// With a private dictionary: every letter, challenge and word is a bet, and we take the best one.

#include "engine/strategy/champion/mind.hpp"
#include "engine/strategy/champion/planner.hpp"
#include "engine/strategy/champion/private_outlook.hpp"
#include "engine/strategy/champion/tune.hpp"

namespace ghost::champion {
namespace {

class PrivateMind final : public Mind {
 public:
  PrivateMind(std::shared_ptr<const Groundwork> groundwork, const Memory& memory)
      : planner_{std::make_shared<Planner<PrivateOutlook>>(std::move(groundwork))},
        memory_{&memory} {}

  Move move(const MatchView& view, Opponents opponents) override {
    const Round& round = view.round();
    if (!round.can_add_letter()) return Move::challenge();
    const Lineup lineup = lineup_of(view, opponents, round.sequence.size());
    Lookahead<PrivateOutlook> lookahead = planner_->look_ahead(view.words(), lineup, *memory_);
    return choose_move(lookahead, lookahead.scene().find(round.sequence.view()), round, view.random());
  }

  std::optional<Sequence> name_word(const MatchView& view, Opponents opponents) override {
    Sequence word = view.round().sequence;
    const Lineup lineup = lineup_of(view, opponents, word.size() - 1);
    while (const auto letter = toward_surest_word(view, lineup, word)) word.push_back(*letter);
    const Scene scene = planner_->look_ahead(view.words(), lineup, *memory_).scene();
    const Sequence& start = view.round().sequence;
    if (start.size() == max_word_length) return std::nullopt;
    if (word != start && chance_of_word(scene, scene.find(word.view())) > TUNE(enough, 0.03F)) return word;
    Random random = view.random();
    Spelling::Invention best{word, 0};
    for (int tries = 0; tries < (int)TUNE(tries, 24); ++tries) {
      const auto invention = scene.groundwork().spelling().invent_word(start, random);
      if (invention.likelihood > best.likelihood && chance_of_word(scene, scene.find(invention.word.view())) > 0) best = invention;
    }
    return best.word;
  }

  void end_round() override { planner_->end_round(); }
  std::unique_ptr<Study> next_study() override { return planner_->next_study(); }

 private:
  Lineup lineup_of(const MatchView& view, Opponents opponents, int our_position) const {
    const SeatSet seats = view.round().seats;
    return Lineup::at_table(*memory_, Disclosure::withheld, opponents, seats, view.seat(),
                            our_position % seats.size());
  }

  /// None if `start` is itself the surest.
  std::optional<char> toward_surest_word(const MatchView& view, const Lineup& lineup,
                                         const Sequence& start) {
    Lookahead<PrivateOutlook> lookahead = planner_->look_ahead(view.words(), lineup, *memory_);
    const Scene& scene = lookahead.scene();
    const Spot spot = scene.find(start.view());
    // We would not have been asked if the round's own sequence were a word.
    float surest = start == view.round().sequence ? 0 : chance_of_word(scene, spot);
    std::optional<char> best;
    for (const char letter : conceivable_letters(scene, spot)) {
      const float chance = lookahead.outlook(scene.step(spot, letter)).surest_word;
      if (chance <= surest) continue;
      surest = chance;
      best = letter;
    }
    return best;
  }

  std::shared_ptr<Planner<PrivateOutlook>> planner_;
  const Memory* memory_;
};

}  // namespace

std::unique_ptr<Mind> make_private_mind(std::shared_ptr<const Groundwork> groundwork,
                                        const Memory& memory) {
  return std::make_unique<PrivateMind>(std::move(groundwork), memory);
}

}  // namespace ghost::champion
