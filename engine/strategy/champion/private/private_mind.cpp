// With a private dictionary: every letter, challenge and word is a bet, and we take the best one.

#include "engine/strategy/champion/mind.hpp"
#include "engine/strategy/champion/planning/planner.hpp"
#include "engine/strategy/champion/private/appraisal.hpp"

namespace ghost::champion {
namespace {

/// Spends a round that is lost anyway on finding out what the next player and the referee know.
Move probe(const Scene& scene, const Spot& spot, const Round& round, Random random) {
  constexpr double share_of_challenges = 0.05;  // which make the opponent show a word
  constexpr double share_going_deeper = 0.4;
  constexpr double share_of_wild_letters = 0.1;
  if (round.can_challenge() && random.chance(share_of_challenges)) return Move::challenge();
  LetterSet followed;
  LetterSet unexplored;
  for (const char letter : all_letters) {
    const Spot next = scene.step(spot, letter);
    if (chance_of_word(scene, next) > 0.9F) continue;
    const Note* note = scene.note(next, scene.next_mover_lane(spot));
    (note != nullptr && note->times_played_on() > 0 ? followed : unexplored).insert(letter);
  }
  if (!followed.empty() && (unexplored.empty() || random.chance(share_going_deeper))) {
    return Move::add(random.pick(followed));
  }
  if (unexplored.empty()) unexplored = all_letters;
  if (random.chance(share_of_wild_letters)) return Move::add(random.pick(unexplored));
  const Spelling& spelling = scene.groundwork().spelling();
  return Move::add(spelling.draw_letter(round.sequence.view(), unexplored, random));
}

/// The most wordlike of a few made-up words that the referee has not yet refused.
Sequence invent_word(const Scene& scene, const Sequence& start, Random random) {
  constexpr int tries = 24;
  Spelling::Invention best{start, 0};
  for (int tried = 0; tried < tries; ++tried) {
    const auto invention = scene.groundwork().spelling().invent_word(start, random);
    if (invention.likelihood > best.likelihood &&
        chance_of_word(scene, scene.find(invention.word.view())) > 0) {
      best = invention;
    }
  }
  return best.word;
}

class PrivateMind final : public Mind {
 public:
  PrivateMind(std::shared_ptr<const Groundwork> groundwork, const Memory& memory)
      : planner_{std::make_shared<Planner<PrivateOutlook>>(std::move(groundwork))},
        memory_{&memory} {}

  Move move(const MatchView& view, Opponents opponents) override {
    constexpr float hopeless = 0.95F;
    const Round& round = view.round();
    if (!round.can_add_letter()) return Move::challenge();
    const Lineup lineup = lineup_of(view, opponents, round.sequence.size());
    auto lookahead = planner_->look_ahead(view.words(), lineup, *memory_);
    const Scene& scene = lookahead.scene();
    const Spot spot = scene.find(round.sequence.view());
    const Appraisal appraisal{lookahead, spot};
    const auto [best, loss] = appraisal.best_choice();
    Random random = view.random();
    if (loss >= hopeless) return probe(scene, spot, round, random);
    if (best) return *best;
    const LetterSet bluffs = all_letters - appraisal.letters();
    const Spelling& spelling = scene.groundwork().spelling();
    return Move::add(spelling.draw_letter(round.sequence.view(), bluffs, random));
  }

  std::optional<Sequence> name_word(const MatchView& view, Opponents opponents) override {
    constexpr float worth_naming = 0.03F;
    const Sequence& start = view.round().sequence;
    if (!view.round().can_add_letter()) return std::nullopt;
    const Lineup lineup = lineup_of(view, opponents, start.size() - 1);
    Sequence word = start;
    while (const auto letter = toward_surest_word(view, lineup, word)) word.push_back(*letter);
    const Scene scene{planner_->groundwork(), view.words(), lineup, memory_};
    if (word != start && chance_of_word(scene, scene.find(word.view())) > worth_naming) return word;
    return invent_word(scene, start, view.random());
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
    auto lookahead = planner_->look_ahead(view.words(), lineup, *memory_);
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
