#include "engine/api/game_state.hpp"
#include "engine/cipher/solver.hpp"
#include "engine/processor.hpp"
#include "engine/solver/solver.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::api {

struct Solver::State {
  Game game;  // owns the dictionary under `words`
  MatchTrie words;

  const Variant& variant() const { return game.state_->game.rules().variant; }
  ghost::Solver solver() const { return {variant(), words}; }
  Sequence encode(std::string_view text) const { return words.alphabet().encode_checked(text); }
  Sequence position(std::string_view text) const { return variant().written(encode(text)); }

  std::vector<Continuation> moves(std::string_view sequence) const {
    return solver().continuations(position(sequence));
  }

  std::vector<Continuation> safe_moves(std::string_view sequence) const {
    const std::vector<Continuation> all = moves(sequence);
    std::vector<Continuation> safe;
    for (auto move = all.begin(); const Outcome outcome : solver().outcomes(all)) {
      if (outcome == Outcome::unknown) {
        throw std::runtime_error{quote(sequence) + " cannot be solved within the search's limits"};
      }
      if (outcome == Outcome::safe) safe.push_back(*move);
      ++move;
    }
    return safe;
  }

  std::string letters_of(const std::vector<Continuation>& moves) const {
    LetterSet letters;
    for (const Continuation& move : moves) letters.insert(move.move.letter());
    return words.alphabet().decode(letters);
  }

  std::vector<std::string> sequences_of(const std::vector<Continuation>& moves) const {
    std::vector<std::string> sequences;
    sequences.reserve(moves.size());
    for (const Continuation& move : moves)
      sequences.push_back(words.alphabet().decode(move.sequence));
    return sequences;
  }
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
  return state_->solver().is_word(state_->position(sequence));
}

std::vector<std::string> Solver::moves(std::string_view sequence) const {
  return state_->sequences_of(state_->moves(sequence));
}

std::vector<std::string> Solver::safe_moves(std::string_view sequence) const {
  return state_->sequences_of(state_->safe_moves(sequence));
}

std::string Solver::letters(std::string_view sequence) const {
  return state_->letters_of(state_->moves(sequence));
}

std::string Solver::safe_letters(std::string_view sequence) const {
  return state_->letters_of(state_->safe_moves(sequence));
}

struct CipherSolver::State {
  cipher::Lexicon lexicon;
};

CipherSolver::CipherSolver(const std::vector<std::string>& words) {
  require_supported_processor();
  state_ = std::make_shared<State>(State{cipher::Lexicon{checked_words(words)}});
}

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
