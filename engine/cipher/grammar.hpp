// Scores the order of a reading's words, so that "by my side" ranks above "my by side".
#pragma once

#include <array>
#include <string_view>
#include <unordered_map>

#include "engine/cipher/lexicon.hpp"
#include "engine/cipher/word_classes.hpp"
#include "engine/words/commonness.hpp"

namespace ghost::cipher {

/// A hidden Markov model of English word classes.
class Grammar {
 public:
  /// `commonness` must outlive this.
  explicit Grammar(const Commonness& commonness);

  /// What the order of these words adds to their own costs: negative if it is a natural one.
  Cost cost(std::string_view words) const;

 private:
  /// For each class. They need not sum to one.
  using Weights = std::array<double, word_class_count>;

  Weights classes_of(std::string_view word) const;
  double evidence(std::string_view word, std::initializer_list<std::string_view> endings) const;

  const Commonness& commonness_;
  std::unordered_map<std::string_view, Weights> listed_;
};

}  // namespace ghost::cipher
