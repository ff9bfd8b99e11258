#include "engine/api/game_state.hpp"
#include "engine/cipher/solver.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::api {

struct Solver::State {
  Game game;  // owns the dictionary under `words`
  MatchTrie words;

  Sequence encode(std::string_view text) const { return words.alphabet().encode_checked(text); }
  Cursor find(std::string_view sequence) const { return words.find(encode(sequence).view()); }
};

Solver::Solver(const Game& game)
    : state_{std::make_unique<State>(State{game, game.state_->game.words()})} {
  state_->words.set_players(game.state_->game.rules().players);
}

Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

void Solver::allow(std::string_view word) {
  state_->words.add(state_->encode(word).view());
}

void Solver::ban(std::string_view word) {
  state_->words.ban(state_->encode(word).view());
}

bool Solver::is_word(std::string_view sequence) const {
  return state_->words.is_word(state_->find(sequence));
}

std::string Solver::letters(std::string_view sequence) const {
  const LetterSet letters = state_->words.letters(state_->find(sequence));
  return state_->words.alphabet().decode(letters);
}

std::string Solver::safe_letters(std::string_view sequence) const {
  const LetterSet letters = state_->words.safe_letters(state_->find(sequence));
  return state_->words.alphabet().decode(letters);
}

struct CipherSolver::State {
  cipher::Lexicon lexicon;
};

CipherSolver::CipherSolver(const std::vector<std::string>& words)
    : state_{std::make_shared<State>(State{cipher::Lexicon{checked_words(words)}})} {}

Decipherment CipherSolver::decipher(std::string_view ciphertext, Key key,
                                    const std::function<bool()>& should_stop) const {
  if (!cipher::is_ciphertext(ciphertext)) {
    throw InputError{quote(ciphertext) + " is not words of a-z with single spaces between them"};
  }
  // The engine's values are stored in databases, so they stay in step with the public ones.
  cipher::Answer answer =
      cipher::decide(state_->lexicon, ciphertext, static_cast<cipher::KeyKind>(key), should_stop);
  return {static_cast<CipherVerdict>(answer.verdict), std::move(answer.readings)};
}

}  // namespace ghost::api
