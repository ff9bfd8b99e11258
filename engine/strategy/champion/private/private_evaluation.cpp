#include "engine/strategy/champion/private/private_evaluation.hpp"

namespace ghost::champion {

PrivateEvaluation PrivateEvaluation::solve(Lookahead<PrivateEvaluation>& lookahead,
                                           const SearchNode& node) {
  return PrivateEvaluator{lookahead, node}.evaluation();
}

PrivateEvaluation PrivateEvaluation::guess(const SearchContext& context, const SearchNode& node) {
  const auto losers = [&](float ours) {
    return mixture(ours, PerPlayer::only(our_offset), context.table().any_opponent());
  };
  if (!context.words().starts_word(node.at)) return {.knows = 0.1F, .losers = losers(0.9F)};
  const bool is_doomed = context.words().doomed(node.at).contains(context.table().turn);
  return {
      .knows = 0.8F, .doomed = 0.4F, .losers = losers(is_doomed ? 0.7F : 0.3F), .best_word = 0.9F};
}

float chance_of_word(const SearchContext& context, const SearchNode& node) {
  constexpr float trust_in_our_list = 0.999F;
  constexpr float if_not_guessed = 0.01F;
  const MatchTrie& words = context.words();
  if (node.at.length < words.dictionary().min_length() || words.is_banned(node.at)) return 0;
  if (words.is_added(node.at)) return 1;
  const SeenSequence seen = node.seen_sequence != nullptr ? *node.seen_sequence : SeenSequence{};
  if (seen.ruling != Ruling::none) return seen.ruling == Ruling::taken ? 1 : 0;
  if (words.is_word(node.at)) return trust_in_our_list * (1 - context.table().refusals.chance());
  const float from_list = node.planned != no_node
                              ? context.tables().guessed_words()->chance(node.planned)
                              : if_not_guessed;
  return std::max(from_list, 0.01F * static_cast<float>(seen.guess_percent));
}

LetterSet candidate_letters(const SearchContext& context, const SearchNode& node) {
  if (node.at.length == max_word_length) return {};
  LetterSet letters = context.words().letters(node.at);
  if (node.planned != no_node) letters = letters | context.tables().trie().letters(node.planned);
  if (node.seen_sequence == nullptr) return letters;
  // A memory file may hold any letters.
  return letters | (node.seen_sequence->onward & context.words().alphabet().letters());
}

}  // namespace ghost::champion
