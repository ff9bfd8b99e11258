// The options that choose the game and the kind of cipher job.
#pragma once

#include "common/cli/game_options.hpp"
#include "common/cli/house_word_options.hpp"
#include "common/cli/options.hpp"
#include "common/plan/plan.hpp"
#include "engine/rules/rules.hpp"

namespace ghost::sim {

struct GameOptions {
  Rules rules;
  cli::HouseWordOptions house_words;
  cli::WordOptions words;

  void declare(cli::Options& options);
};

inline void declare_cipher_kind(cli::Options& options, CipherPlan& ciphers) {
  options.choice("cipher-key", ciphers.key,
                 {{"pairs", cipher::KeyKind::pairs}, {"any", cipher::KeyKind::any}},
                 "the kind of key in a cipher job");
  options.choice("cipher-candidates", ciphers.candidates,
                 {{"job", CandidateSource::in_job}, {"dictionary", CandidateSource::dictionary}},
                 "whether a job brings its candidates, or uses the whole word list");
}

}  // namespace ghost::sim
