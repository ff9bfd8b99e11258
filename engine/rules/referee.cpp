#include "engine/rules/referee.hpp"

#include "engine/rules/words_in_play.hpp"

namespace ghost {

void Referee::start(OpeningSeed opening_seed, const Scoreboard& scoreboard) {
  opening_seed_ = opening_seed;
  words_ = game_->words();
  scoreboard_ = scoreboard;
  verdicts_.clear();
  start_round();
}

const Verdict* Referee::take(const Reply& reply) {
  if (const auto* move = std::get_if<Move>(&reply)) return play(*move);
  if (const auto* word = std::get_if<Sequence>(&reply)) return name_word(word->view());
  return forfeit(std::get<Reason>(reply));
}

const Verdict* Referee::play(Move move) {
  if (!round_.allows(move, rules())) return forfeit(Reason::illegal);
  round_.play(move);
  if (move.is_challenge()) return challenge();

  if (rules().completion == Completion::automatic) {
    if (const Verdict* verdict = end_round_if_word()) return verdict;
  }
  asked_ = round_.seats.after(asked_);
  return nullptr;
}

const Verdict* Referee::challenge() {
  asked_ = round_.last_mover();
  return end_round_if_word();
}

const Verdict* Referee::end_round_if_word() {
  const auto word = rules().variant.word_made(words_, round_.sequence);
  return word ? end_round(asked_, Reason::completed_word, word->view()) : nullptr;
}

const Verdict* Referee::name_word(std::string_view word) {
  if (!round_.is_challenged() || !rules().alphabet.spells(word)) return forfeit(Reason::illegal);
  if (rules().variant.leads_to(round_.sequence.view(), word) && words_.is_word(words_.find(word))) {
    return end_round(round_.to_move(), Reason::failed_challenge, word);
  }
  return end_round(asked_, Reason::no_word, word);
}

const Verdict* Referee::end_round(Seat loser, Reason reason, std::string_view word) {
  verdicts_.push_back({round_, loser, reason, Sequence{word}});
  scoreboard_.lose_round(loser);
  if (!finished()) {
    retire_word(words_, rules(), verdicts_.back());
    start_round();
  }
  return &verdicts_.back();
}

void Referee::start_round() {
  const int number = scoreboard_.rounds_played();
  const std::string_view opening = game_->draw_opening(words_, opening_seed_, number);
  round_ = Round::start(scoreboard_, opening);
  asked_ = round_.opener;
}

}  // namespace ghost
