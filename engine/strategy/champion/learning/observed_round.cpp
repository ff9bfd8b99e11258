#include "engine/strategy/champion/learning/observed_round.hpp"

#include "engine/strategy/champion/memory/move_chances.hpp"

namespace ghost::champion {
namespace {

/// `by_minimax(move)` is the chance that `minimax` makes that move.
RationalityEvidence compare_with_plan(const PlannedRound& planned, const MatchTrie& words,
                                      const Sequence& sequence, Move played,
                                      const auto& by_minimax) {
  constexpr double small_regret = 0.005;
  const BestMoves good = planned.best_moves(words, sequence, small_regret);
  RationalityEvidence evidence;
  for (const Move move : good.moves()) {
    evidence.is_good = evidence.is_good || move == played;
    evidence.minimax_is_good += by_minimax(move);
  }
  return evidence;
}

void study_letter(ObservedTurn& turn, const MatchView& view, const PlannedRound* planned,
                  Cursor at) {
  const MatchTrie& words = view.words();
  turn.by_style = chances_by_style(words, at, turn.move.letter());
  if (planned == nullptr || turn.is_word) return;
  const LetterChances minimax{Style::minimax, words, at};
  const Sequence sequence{view.round().sequence.view().substr(0, at.length)};
  turn.rationality = compare_with_plan(*planned, words, sequence, turn.move,
                                       [&](Move move) { return minimax[move.letter()]; });
}

/// It shows nothing if it takes long to find out which moves were safe.
void study_move(ObservedTurn& turn, const Solver& solver, const PlannedRound* planned,
                const Sequence& sequence, const std::vector<Continuation>& moves) {
  const std::vector<Outcome> outcomes = solver.outcomes(moves, {.max_steps = 50'000});
  if (std::ranges::count(outcomes, Outcome::unknown) > 0) return;
  const auto traits = [&](std::size_t move) {
    return MoveTraits{moves[move].words, moves[move].is_word, outcomes[move] == Outcome::safe};
  };
  MoveChances chances;
  for (std::size_t move = 0; move < moves.size(); ++move) chances.add(traits(move));
  const auto by_style = [&](Move move) {
    const auto found = std::ranges::find(moves, move, &Continuation::move);
    return found != moves.end() ? chances.by_style(traits(found - moves.begin())) : ByStyle{};
  };
  turn.by_style = by_style(turn.move);
  if (planned == nullptr || turn.is_word) return;
  turn.rationality = compare_with_plan(
      *planned, solver.words(), sequence, turn.move,
      [&](Move move) { return by_style(move)[static_cast<int>(Style::minimax)]; });
}

}  // namespace

ObservedRound::ObservedRound(const GameTables& tables, const MatchView& view,
                             const PlannedRound* planned) {
  if (tables.moves_are_letters()) {
    study_in_trie(tables, view, planned);
  } else {
    study_by_search(tables, view, planned);
  }
}

void ObservedRound::study_in_trie(const GameTables& tables, const MatchView& view,
                                  const PlannedRound* planned) {
  const MatchTrie& words = view.words();
  const Round& round = view.round();
  const Sequence opening = round.opening();
  Cursor at = words.find(opening.view());
  NodeId guessed = tables.trie().find(opening.view());
  SequenceKey key = extend(tables.root_key(), opening.view());
  for (Seat seat = round.opener; const Move move : round.moves) {
    ObservedTurn& turn = turns_[size_++] = {.seat = seat,
                                            .move = move,
                                            .key = key,
                                            .words = words.listed_words(at),
                                            .leads_to_word = words.starts_word(at),
                                            .is_word = words.is_word(at),
                                            .is_changed = words.is_changed(at),
                                            .is_banned = words.is_banned(at)};
    turn.is_lost = tables.is_open() && turn.leads_to_word &&
                   words.doomed(at) == Turns::only(at.length % words.players());
    if (move.is_challenge()) break;
    const char letter = move.letter();
    if (tables.is_open()) {
      turn.has_moves = !words.letters(at).empty();
      if (seat != view.seat() && words.letters(at).size() > 1)
        study_letter(turn, view, planned, at);
    } else if (guessed != no_node) {
      turn.has_moves = at.length < tables.planned_length();
      guessed = tables.trie().child(guessed, letter);
      turn.is_novel = guessed == no_node;
    }
    at = words.step(at, letter);
    key = extend(key, letter);
    seat = round.seats.after(seat);
    turn.words_after = words.listed_words(at);
    turn.keeps_a_word = words.starts_word(at);
  }
}

void ObservedRound::study_by_search(const GameTables& tables, const MatchView& view,
                                    const PlannedRound* planned) {
  const Solver solver = view.solver();
  Continuation reached;
  view.round().replay([&](const Round& past, Move move) {
    ObservedTurn& turn = turns_[size_++] = {.seat = past.to_move(),
                                            .move = move,
                                            .key = extend(tables.root_key(), past.sequence.view()),
                                            .words = reached.words,
                                            .leads_to_word = reached.words > 0,
                                            .is_word = reached.is_word};
    if (move.is_challenge()) return;
    const std::vector<Continuation> moves = solver.continuations(past.sequence);
    const auto played = std::ranges::find(moves, move, &Continuation::move);
    reached = played != moves.end() ? *played : Continuation{};
    turn.words_after = reached.words;
    turn.keeps_a_word = played != moves.end();
    turn.has_moves = !moves.empty();
    turn.is_novel = !turn.keeps_a_word;
    if (tables.is_open() && turn.seat != view.seat() && turn.keeps_a_word && moves.size() > 1) {
      study_move(turn, solver, planned, past.sequence, moves);
    }
  });
}

}  // namespace ghost::champion
