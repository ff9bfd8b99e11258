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
  for (int choice = 0; choice < letters_.size(); ++choice) combine_losses(branches_[choice]);
  read_histories();
}

PrivateEvaluation PrivateEvaluator::evaluation() const {
  const PerPlayer unknown_word = 1 - knows_word_;
  PrivateEvaluation evaluation{
      .knows = knows_word_ + unknown_word * knows_onward_,
      .doomed = knows_word_ * PerPlayer::only(last_) + unknown_word * doomed_onward_,
      .best_word = std::max(word_, best_onward_)};
  if (mover_ == our_offset) {
    evaluation.loss = evaluation.loss_if_no_word = best_choice().loss;
  } else {
    evaluate_their_turn(evaluation);
  }
  if (context_->words_end_rounds()) {
    const float finished = last_ == our_offset ? 1 : 0;
    evaluation.loss = mixture(word_, finished, evaluation.loss);
    evaluation.loss_if_no_word = mixture(word_, finished, evaluation.loss_if_no_word);
  }
  return evaluation;
}

PrivateEvaluator::Choice PrivateEvaluator::best_choice() const {
  constexpr float loss_of_bluff = 0.98F;
  Choice best;
  const auto consider = [&](std::optional<Move> move, float loss) {
    if (loss < best.loss) best = {move, loss};
  };
  if (context_->can_challenge(node_)) {
    // A failed challenge has some value if it teaches us a word.
    const float discount = best_onward_ < 0.99F ? 0.9F : 1;
    consider(Move::challenge(), discount * loss_of_challenge());
  }
  if (node_.at.length == max_word_length) return best;
  for (int choice = 0; const char letter : letters_) {
    consider(Move::add(letter), branches_[choice++].loss);
  }
  if (letters_ != context_->words().alphabet().letters()) {
    consider(std::nullopt, loss_of_bluff - context_->model(next_).misses_bluffs.chance());
  }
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
                           .loss = after.loss,
                           .loss_if_no_word = after.loss_if_no_word,
                           .visits = next.visits()};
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

/// Mixes `loss_if_no_word` into `loss`, by the chance that the next player knows a word there.
void PrivateEvaluator::combine_losses(Branch& branch) const {
  // The next player's last letter showed that it knows some word here, if not which.
  const bool has_moved =
      node_.at.length + 1 - context_->table().players >= context_->opening_length();
  const bool is_ours = mover_ == our_offset;
  float follows = ratio(branch.next_knows, has_moved ? knows_onward_[next_] : 1);
  if (is_ours && branch.loss > branch.loss_if_no_word) follows = scale_odds(follows, optimism);
  branch.loss = mixture(follows, branch.loss, branch.loss_if_no_word);
  if (!is_ours || branch.loss >= 0.99F) return;
  // Where the opponent knows no word, each visit lets us guess a new word, so tries do not count.
  const int tries = follows < 0.01F ? 0 : branch.visits;
  branch.loss = loss_with_exploration_bonus(branch.loss, tries, node_.visits());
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
  const float if_called = last_ == our_offset ? 1 : 0;
  // When challenged, we survive if the sequence is not a word and we can name one.
  const float if_challenged = if_called * (1 - (1 - scale_odds(word_, optimism)) * best_onward_);
  const float playing_on = loss_after_their_letter();
  evaluation.loss = mixture(can_challenge ? calls_word : 0, if_called, playing_on);
  evaluation.loss_if_no_word = (1 - context_->model(mover_).misses_bluffs.chance()) * if_challenged;
  if (history_ == nullptr || !can_challenge) return;

  // Assume that the opponent repeats its earlier moves here, unless this match banned its words.
  const auto challenges = static_cast<float>(history_->challenges);
  const auto moves = static_cast<float>(history_->played.total());
  if (challenges + moves == 0) return;
  if (moves > 0 && context_->words().is_changed(node_.at) && best_onward_ < 0.5F) return;
  const float plays_on = moves / (challenges + moves);
  evaluation.loss = evaluation.loss_if_no_word = mixture(plays_on, playing_on, if_challenged);
  const bool called_a_word = challenges > 0 && word_ > 0.5F;
  if (called_a_word) return;
  evaluation.knows[mover_] = plays_on;
  evaluation.doomed[mover_] = plays_on * ratio(doomed_onward_[mover_], knows_onward_[mover_]);
}

float PrivateEvaluator::loss_after_their_letter() const {
  constexpr float skill = 0.8F;
  const float unknown_word_loss =
      next_ == our_offset ? 0.7F : 0.5F / static_cast<float>(context_->table().players);
  float safe = 0.5F * unknown_ + tiny;
  float unsafe = safe;
  float loss_if_safe = safe * unknown_word_loss;
  float loss_if_unsafe = loss_if_safe;
  float seen = 0;
  float loss_if_seen = 0;
  for (int choice = 0; const char letter : letters_) {
    const Branch& branch = branches_[choice++];
    const float times = history_ != nullptr ? static_cast<float>(history_->played[letter]) : 0;
    safe += branch.safe;
    unsafe += branch.unsafe;
    seen += times;
    loss_if_safe += branch.safe * branch.loss;
    loss_if_unsafe += branch.unsafe * branch.loss;
    loss_if_seen += times * branch.loss;
  }
  const float skilful = mixture(ratio(1 - none_safe_, knows_onward_[mover_]), loss_if_safe / safe,
                                loss_if_unsafe / unsafe);
  const float careless = (loss_if_safe + loss_if_unsafe) / (safe + unsafe);
  const float honest = 1 - context_->model(mover_).bluffs.chance();
  // The model counts as one more observation.
  return (honest * mixture(skill, skilful, careless) + loss_if_seen) / (1 + seen);
}

}  // namespace ghost::champion
