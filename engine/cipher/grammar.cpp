#include "engine/cipher/grammar.hpp"

#include <cmath>
#include <numeric>

#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

using enum WordClass;

auto weights(std::initializer_list<std::pair<WordClass, double>> classes) {
  std::array<double, word_class_count> all{};
  for (const auto& [word_class, weight] : classes) all[static_cast<int>(word_class)] = weight;
  return all;
}

double readiness(std::size_t first, std::size_t second) {
  return 8.0 / (1 << (reluctance_to_follow[first][second] - '0'));
}

/// Spelled as English does: "make" gives "making", and "easy" gives "easily".
std::string with_ending(std::string_view word, std::string_view ending) {
  std::string form{word};
  if (form.ends_with('e') && (ending == "ing" || ending == "est") && !form.ends_with("ee")) {
    form.pop_back();
  } else if (form.ends_with('y') && (ending == "ly" || ending == "est")) {
    form.back() = 'i';
  }
  return form.append(ending);
}

}  // namespace

Grammar::Grammar(const Commonness& commonness) : commonness_{commonness} {
  for (const auto& [word_class, words] : listed_classes) {
    for (const auto word : split(words, " ")) listed_[word][static_cast<int>(word_class)] = 1;
  }
}

Cost Grammar::cost(std::string_view words) const {
  Weights before = weights({{edge, 1}});
  double log_odds = 0;
  const auto step = [&](Weights now) {
    const double share = 1 / std::reduce(now.begin(), now.end());
    for (std::size_t second = 0; second < word_class_count; ++second) {
      if (now[second] == 0) continue;
      double odds = 0;
      for (std::size_t first = 0; first < word_class_count; ++first) {
        if (before[first] > 0) odds += before[first] * readiness(first, second);
      }
      now[second] *= share * odds;
    }
    const double odds = std::reduce(now.begin(), now.end());
    log_odds += std::log(odds);
    std::ranges::transform(now, before.begin(), [odds](double weight) { return weight / odds; });
  };
  for (const std::string_view word : split(words, " ")) step(classes_of(word));
  step(weights({{edge, 1}}));
  return static_cast<Cost>(std::lround(-log_odds * nat));
}

Grammar::Weights Grammar::classes_of(std::string_view word) const {
  if (const auto listed = listed_.find(word); listed != listed_.end()) return listed->second;
  if (!is_word(word)) return weights({{other, 1}});

  const auto has_ending = [word](std::string_view ending) {
    return word.size() >= ending.size() + 3 && word.ends_with(ending);
  };
  const double as_noun = evidence(word, {"'s"});
  const double as_verb = evidence(word, {"ing", std::string{word.back()} + "ing"});
  if (has_ending("ly")) return weights({{adverb, 1}, {adjective, 0.1}, {verb, as_verb}});
  if (has_ending("ed")) return weights({{past, 1}, {adjective, 0.2}, {verb, as_verb}});
  if (has_ending("ing")) return weights({{verb_ing, 1}, {adjective, 0.2}, {noun, as_noun}});
  if (has_ending("s") && !has_ending("ss") && !has_ending("us")) {
    const std::string_view stem = word.substr(0, word.size() - 1);
    return weights({{plural, 0.1 + evidence(stem, {"'s"})},
                    {verb_s, 0.4 * evidence(stem, {"ing", std::string{stem.back()} + "ing"})}});
  }
  return weights(
      {{noun, as_noun}, {verb, 0.6 * as_verb}, {adjective, evidence(word, {"ly", "est"})}});
}

/// How far the word's other forms put it in their class: from 1 if one of them is as common as the
/// word itself, down to nearly 0 if SCOWL has none.
double Grammar::evidence(std::string_view word,
                         std::initializer_list<std::string_view> endings) const {
  int level = Commonness::unlisted;
  for (const std::string_view ending : endings) {
    level = std::min(level, commonness_.level(with_ending(word, ending)));
  }
  if (level == Commonness::unlisted) return 0.02;
  return std::exp2(-std::max(level - commonness_.level(word), 0) / 10.0);
}

}  // namespace ghost::cipher
