#include "engine/strategy/champion/planning/exploration_bonus.hpp"
#include "engine/strategy/champion/private/private_evaluation.hpp"

namespace ghost::champion {
namespace {

constexpr float tiny = 1e-6F;

/// A conditional probability, which is 0.5 if both arguments are zero.
float ratio(float part, float whole) {
  return std::min(1.0F, (part + tiny / 2) / (whole + tiny));
}

/// Scales the odds of losing for untried moves, so that we try them.
constexpr float optimism = 0.5F;

/// The round is between two players, and `one` loses with the given chance.
PerPlayer either(float chance, int one, int other) {
  return mixture(chance, PerPlayer::only(one), PerPlayer::only(other));
}

/// With another chance for us. The opponents keep their shares of the rest.
PerPlayer with_our_loss(const PerPlayer& losers, float loss) {
  return mixture((1 - loss) / (1 - losers[our_offset]), losers, PerPlayer::only(our_offset));
}

}  // namespace

PrivateEvaluator::PrivateEvaluator(Lookahead<PrivateEvaluation>& lookahead, const SearchNode& node)
    : context_{&lookahead.context()},
      node_{node},
      mover_{SearchContext::mover_offset(node)},
      last_{context_->last_mover_offset(node)},
      next_{context_->next_mover_offset(node)},
      letters_{candidate_letters(*context_, node)},
      word_{chance_of_word(*context_, node)} {
  gather_branches(lookahead);
  for (int choice = 0; choice < letters_.size(); ++choice) combine_losers(branches_[choice]);
  read_histories();
}

PrivateEvaluation PrivateEvaluator::evaluation() const {
  const PerPlayer unknown_word = 1 - knows_word_;
  PrivateEvaluation evaluation{
      .knows = knows_word_ + unknown_word * knows_onward_,
      .doomed = knows_word_ * PerPlayer::only(last_) + unknown_word * doomed_onward_,
      .best_word = std::max(word_, best_onward_)};
  if (mover_ == our_offset) {
    evaluation.losers = best_choice(1 - PerPlayer::only(our_offset)).losers;
  } else {
    evaluate_their_turn(evaluation);
  }
  if (context_->words_end_rounds()) {
    evaluation.losers = mixture(word_, PerPlayer::only(last_), evaluation.losers);
    if (auto& last_loses = evaluation.last_loses_if_no_word) {
      last_loses = mixture(word_, 1.0F, *last_loses);
    }
  }
  return evaluation;
}

PrivateEvaluator::Choice PrivateEvaluator::best_choice(const PerPlayer& worth) const {
  constexpr float loss_of_bluff = 0.98F;
  Choice best;
  float best_merit = -1;
  const auto consider = [&](std::optional<Move> move, const PerPlayer& losers) {
    const float merit = (worth * losers).sum();
    if (merit <= best_merit) return;
    best_merit = merit;
    best = {move, losers};
  };
  if (context_->can_challenge(node_)) {
    // A failed challenge has some value if it teaches us a word.
    const float discount = best_onward_ < 0.99F ? 0.9F : 1;
    consider(Move::challenge(), either(discount * loss_of_challenge(), our_offset, last_));
  }
  if (node_.at.length == max_word_length) return best;
  for (int choice = 0; const char letter : letters_) {
    consider(Move::add(letter), branches_[choice++].losers);
  }
  if (letters_ != context_->words().alphabet().letters()) {
    const float unnoticed = context_->model(next_).misses_bluffs.chance();
    consider(std::nullopt, either(std::max(0.0F, loss_of_bluff - unnoticed), our_offset, next_));
  }
  return best;
}

char PrivateEvaluator::best_letter(LetterSet choices, const PerPlayer& worth) const {
  const auto merit = [&](char letter) {
    return (worth * branches_[letters_.rank(letter)].losers).sum();
  };
  char best = choices.front();
  for (const char letter : choices) best = merit(letter) > merit(best) ? letter : best;
  return best;
}

void PrivateEvaluator::gather_branches(Lookahead<PrivateEvaluation>& lookahead) {
  // A word that we do not know is equally likely to be safe or unsafe for the player who knows it.
  const PerPlayer unknown = unknown_words();
  PerPlayer knows_none = 1 - unknown;
  PerPlayer not_doomed = 1 - 0.5F * unknown;
  unknown_ = unknown[mover_];
  none_safe_ = 1 - 0.5F * unknown_;
  for (int choice = 0; const char letter : letters_) {
    const SearchNode next = context_->step(node_, letter);
    const PrivateEvaluation after = lookahead.evaluation(next);
    const float safe = std::max(0.0F, after.knows[mover_] - after.doomed[mover_]);
    knows_none = knows_none * (1 - after.knows);
    not_doomed = not_doomed * (1 - after.doomed);
    none_safe_ *= 1 - safe;
    best_onward_ = std::max(best_onward_, after.best_word);
    branches_[choice++] = {.safe = safe,
                           .unsafe = after.doomed[mover_],
                           .next_knows = after.knows[next_],
                           .visits = next.visits(),
                           .losers = after.losers,
                           .mover_loses_if_no_word = after.last_loses_if_no_word};
  }
  knows_onward_ = 1 - knows_none;
  doomed_onward_ = 1 - not_doomed;
  doomed_onward_[mover_] = std::max(0.0F, none_safe_ - knows_none[mover_]);
}

/// For each opponent, the chance that it knows a word that goes on by a letter not in `letters_`.
PerPlayer PrivateEvaluator::unknown_words() const {
  // Such words are likelier where our own trie has many branches, and after short sequences.
  constexpr std::array room_by_length{1.0F,  1.0F,  1.0F,  1.0F,  0.7F,  0.49F, 0.34F,
                                      0.24F, 0.17F, 0.12F, 0.08F, 0.06F, 0.04F, 0.03F};
  const float breadth = static_cast<float>(std::min(letters_.size(), 7)) - 0.5F;
  const std::size_t length = std::min<std::size_t>(node_.at.length, room_by_length.size() - 1);
  const float room =
      node_.planned == no_node ? 1 : std::max(0.05F, breadth * room_by_length[length]);
  PerPlayer unknown;
  for (int offset = 1; offset < context_->table().offsets(); ++offset) {
    const float expected = room * (context_->model(offset).novel_words.chance() + 0.01F);
    unknown[offset] = expected / (1 + expected);
  }
  return unknown;
}

/// Mixes in the case that the next player knows no word there.
void PrivateEvaluator::combine_losers(Branch& branch) const {
  // The next player's last letter showed that it knows some word here, if not which.
  const bool has_moved =
      node_.at.length + 1 - context_->table().players >= context_->opening_length();
  const bool is_ours = mover_ == our_offset;
  float follows = ratio(branch.next_knows, has_moved ? knows_onward_[next_] : 1);
  if (const auto mover_loses = branch.mover_loses_if_no_word) {
    if (is_ours && branch.losers[our_offset] > *mover_loses)
      follows = scale_odds(follows, optimism);
    branch.losers = mixture(follows, branch.losers, either(*mover_loses, mover_, next_));
  }
  const float loss = branch.losers[our_offset];
  if (!is_ours || node_.visits() == 0 || loss >= 0.99F) return;
  // Where the opponent knows no word, each visit lets us guess a new word, so tries do not count.
  const int tries = follows < 0.01F ? 0 : branch.visits;
  branch.losers =
      with_our_loss(branch.losers, loss_with_exploration_bonus(loss, tries, node_.visits()));
}

void PrivateEvaluator::read_histories() {
  for (int offset = 1; offset < context_->table().offsets(); ++offset) {
    knows_word_[offset] = word_ * context_->model(offset).vocabulary.chance();
    const MoveHistory* history = context_->history(node_, offset);
    if (history == nullptr || context_->words().is_banned(node_.at)) continue;
    if (offset == mover_) history_ = history;
    if (history->named_it) knows_word_[offset] = word_;
    if (history->named_no_word)
      knows_word_[offset] = knows_onward_[offset] = doomed_onward_[offset] = 0;
  }
}

/// Weighs three explanations of the last letter: it finished a word, bluffed or leads to a word.
float PrivateEvaluator::loss_of_challenge() const {
  const OpponentModel& model = context_->model(last_);
  const float knows_onward = knows_onward_[last_];
  // A player may finish a word that it does not know, but seldom finishes one that it knows.
  const float finished_knowingly = 0.3F * (1 - knows_onward) * model.vocabulary.chance();
  const float if_word = word_ * (knows_onward + finished_knowingly);
  const float if_bluff = (1 - word_) * (1 - knows_onward) * (0.001F + 0.2F * model.bluffs.chance());
  const float if_honest = (1 - word_) * knows_onward;
  return if_honest * (1 - model.names_no_word.chance()) / (if_word + if_bluff + if_honest + tiny);
}

void PrivateEvaluator::evaluate_their_turn(PrivateEvaluation& evaluation) const {
  const bool can_challenge = context_->can_challenge(node_);
  const float calls_word = ratio(knows_word_[mover_], evaluation.knows[mover_] + tiny);
  const float if_challenged = last_loses_if_challenged();
  const PerPlayer playing_on = losers_after_their_letter();
  evaluation.losers = mixture(can_challenge ? calls_word : 0, PerPlayer::only(last_), playing_on);
  evaluation.last_loses_if_no_word =
      (1 - context_->model(mover_).misses_bluffs.chance()) * if_challenged;
  if (history_ == nullptr || !can_challenge) return;

  // Assume that the opponent repeats its earlier moves here, unless this match banned its words.
  const auto challenges = static_cast<float>(history_->challenges);
  const auto moves = static_cast<float>(history_->played.total());
  if (challenges + moves == 0) return;
  if (moves > 0 && context_->words().is_changed(node_.at) && best_onward_ < 0.5F) return;
  const float plays_on = moves / (challenges + moves);
  evaluation.losers = mixture(plays_on, playing_on, either(if_challenged, last_, mover_));
  evaluation.last_loses_if_no_word.reset();
  const bool called_a_word = challenges > 0 && word_ > 0.5F;
  if (called_a_word) return;
  evaluation.knows[mover_] = plays_on;
  evaluation.doomed[mover_] = plays_on * ratio(doomed_onward_[mover_], knows_onward_[mover_]);
}

/// The last mover survives a challenge if the sequence is not a word and it can name one.
float PrivateEvaluator::last_loses_if_challenged() const {
  if (last_ == our_offset) return 1 - (1 - scale_odds(word_, optimism)) * best_onward_;
  return mixture(word_, 1.0F, context_->model(last_).names_no_word.chance());
}

PerPlayer PrivateEvaluator::losers_after_their_letter() const {
  constexpr float skill = 0.8F;
  // A word that we do not know is a danger mostly to the next player.
  constexpr float next_player_first = 0.4F;
  const PerPlayer anyone = PerPlayer::evenly(context_->table().offsets());
  float safe = 0.5F * unknown_ + tiny;
  float unsafe = safe;
  PerPlayer if_safe = safe * mixture(next_player_first, PerPlayer::only(next_), anyone);
  PerPlayer if_unsafe = if_safe;
  float seen = 0;
  PerPlayer if_seen;
  for (int choice = 0; const char letter : letters_) {
    const Branch& branch = branches_[choice++];
    const float times = history_ != nullptr ? static_cast<float>(history_->played[letter]) : 0;
    safe += branch.safe;
    unsafe += branch.unsafe;
    seen += times;
    if_safe = if_safe + branch.safe * branch.losers;
    if_unsafe = if_unsafe + branch.unsafe * branch.losers;
    if_seen = if_seen + times * branch.losers;
  }
  const PerPlayer skilful = mixture(ratio(1 - none_safe_, knows_onward_[mover_]),
                                    if_safe * (1 / safe), if_unsafe * (1 / unsafe));
  const PerPlayer careless = (if_safe + if_unsafe) * (1 / (safe + unsafe));
  const PerPlayer modelled = mixture(context_->model(mover_).bluffs.chance(),
                                     PerPlayer::only(mover_), mixture(skill, skilful, careless));
  // The model counts as one more observation.
  return (modelled + if_seen) * (1 / (1 + seen));
}

}  // namespace ghost::champion
