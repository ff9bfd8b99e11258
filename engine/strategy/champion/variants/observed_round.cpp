#include "engine/strategy/champion/variants/observed_round.hpp"

#include "engine/strategy/champion/variants/move_chances.hpp"

namespace ghost::champion {
namespace {

/// None if it takes long to find out which moves were safe.
std::optional<ByStyle> chances_of(const Solver& solver, const std::vector<Continuation>& moves,
                                  std::size_t played) {
  const std::vector<Outcome> outcomes = solver.outcomes(moves, {.max_steps = 50'000});
  if (std::ranges::count(outcomes, Outcome::unknown) > 0) return std::nullopt;
  const auto traits = [&](std::size_t move) {
    return MoveTraits{moves[move].words, moves[move].is_word, outcomes[move] == Outcome::safe};
  };
  MoveChances chances;
  for (std::size_t move = 0; move < moves.size(); ++move) chances.add(traits(move));
  return chances.by_style(traits(played));
}

}  // namespace

ObservedRound::ObservedRound(const GameTables& tables, const MatchView& view,
                             const Verdict& verdict)
    : tables_{&tables}, verdict_{&verdict}, ours_{view.seat()} {
  const Solver solver = view.solver();
  Continuation reached;
  verdict.round.replay([&](const Round& past, Move move) {
    Turn& turn = turns_.emplace_back(
        Turn{past.to_move(), past.sequence, move, reached.words, reached.is_word});
    if (move.is_challenge()) return;
    const std::vector<Continuation> moves = solver.continuations(past.sequence);
    const auto played = std::ranges::find(moves, move, &Continuation::move);
    reached = played != moves.end() ? *played : Continuation{};
    turn.has_moves = !moves.empty();
    turn.words_after = reached.words;
    if (tables.is_open() && turn.seat != ours_ && played != moves.end() && moves.size() > 1) {
      turn.chances = chances_of(solver, moves, played - moves.begin());
    }
  });
}

void ObservedRound::update_profiles(Memory& memory, Opponents opponents) const {
  for (int number = 0; number < std::ssize(turns_); ++number) {
    const Turn& turn = turns_[number];
    if (turn.seat == ours_) continue;
    const OpponentId opponent = opponents[index(turn.seat)];
    Profile& profile = memory.profile(opponent, tables_->rules().disclosure);
    if (number > 0) {
      observe_knowledge(memory, opponent, profile, number);
      observe_missed_challenge(profile, turn);
    }
    if (!turn.move.is_challenge()) observe_bluffing(profile, turn, number == 0);
    if (turn.chances) profile.weigh_styles(*turn.chances);
    profile.update_model();
  }
  observe_answer(memory, opponents);
}

void ObservedRound::observe_knowledge(Memory& memory, OpponentId opponent, Profile& profile,
                                      int number) const {
  constexpr std::uint32_t known_to_all = 50;  // with this many words, anyone knows one
  const Turn& turn = turns_[number];
  const bool challenged = turn.move.is_challenge();
  if (turn.words == 0 || (turn.words >= known_to_all && !turn.is_word && !challenged)) return;
  const int players = verdict_->round.seats.size();
  MoveHistory& history =
      memory.history(opponent, players, extend(tables_->root_key(), turn.sequence.view()));
  // Repeating a move says nothing more about which words the opponent knows.
  const bool is_new = (challenged ? history.challenges : history.played.total()) == 0;
  history.record(turn.move);
  if (!is_new) return;

  const auto all_of = [&](std::uint32_t ours) {
    return static_cast<float>(ours) / tables_->coverage();
  };
  std::optional<float> before;
  if (number >= players) {
    // With a reversal, the number of words can rise.
    before = all_of(std::max(turn.words, turns_[number - players].words_after));
  }
  profile.weigh_vocabularies({all_of(turn.words), before, turn.is_word, challenged});
}

void ObservedRound::observe_missed_challenge(Profile& profile, const Turn& turn) const {
  const bool played_on = !turn.move.is_challenge();
  if (turn.is_word) profile.misses_words.count(played_on);
  if (turn.words > 0) return;
  // With a private dictionary the player may know a word that we lack, unless it names none.
  const bool was_bluff = played_on ? was_caught(turn.seat) : verdict_->reason == Reason::no_word;
  if (tables_->is_open() || was_bluff) profile.misses_bluffs.count(played_on);
}

void ObservedRound::observe_bluffing(Profile& profile, const Turn& turn, bool is_first) const {
  if (!turn.has_moves) return;
  const bool is_bluff = turn.words_after == 0 && (tables_->is_open() || was_caught(turn.seat));
  // After an opening that it does not know, anyone must bluff.
  if (tables_->is_open() || !is_first) profile.bluffs.count(is_bluff);
  if (!tables_->is_open() && !is_bluff) profile.novel_words.count(turn.words_after == 0);
}

void ObservedRound::observe_answer(Memory& memory, Opponents opponents) const {
  const bool no_word = verdict_->reason == Reason::no_word;
  if (!no_word && verdict_->reason != Reason::failed_challenge) return;
  if (turns_.size() < 2 || (no_word && turns_.back().words == 0)) return;
  const Seat seat = turns_[turns_.size() - 2].seat;
  if (seat == ours_) return;
  Profile& profile = memory.profile(opponents[index(seat)], tables_->rules().disclosure);
  profile.names_no_word.count(no_word);
  profile.update_model();
}

}  // namespace ghost::champion
