// The engine's public interface: GHOST's solver, referee and strategies, and the cipher solver.
//
// Words and sequences are in the game's alphabet, which is a-z by default; any other is in UTF-8,
// NFC and lower case. A file, word, rule or name that cannot be used throws a std::runtime_error
// that names the cause. Game and CipherSolver never change, so threads can share them; each of the
// others is for one thread at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ghost::api {

/// Reads a word list as the programs do, except JSON. The default is Debian's `wamerican`.
std::vector<std::string> read_words();
std::vector<std::string> read_words(const std::string& path);
/// In an alphabet, given as a code such as "pl" or as its letters. The library has no Unicode
/// tables, so it skips the entries that the programs would first change: those with a letter to
/// fold (é to e), a capital other than A-Z, or a separate accent.
std::vector<std::string> read_words(const std::string& path, std::string_view alphabet);

struct Rules {
  int players = 2;                    // up to 64
  int lives = 5;                      // up to 100
  int rounds = 0;                     // at most; 0 plays until one seat is left
  int min_length = 4;                 // shorter words do not exist for the game
  int opening = 0;                    // random letters that each round starts with
  bool automatic_completion = false;  // a finished word loses without a challenge
  bool no_repeats = false;
};

/// Sets any rule by the name and value of its flag in ghost-sim, as in
/// {{"min-length", "3"}, {"variant", "superghost"}, {"alphabet", "pl"}}.
using RulesByName = std::map<std::string, std::string>;

/// Rules and words, built once for any number of positions and matches. Copies share them.
class Game {
 public:
  explicit Game(const std::vector<std::string>& words, const Rules& rules = {},
                const RulesByName& by_name = {});

 private:
  friend class Bot;
  friend class Match;
  friend class Solver;
  struct State;
  std::shared_ptr<const State> state_;
};

/// Answers exactly what can be forced from any sequence.
class Solver {
 public:
  explicit Solver(const Game& game);
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// These change the words of this solver alone, and solve only what the word changes again.
  void allow(std::string_view word);
  void ban(std::string_view word);

  bool is_word(std::string_view sequence) const;
  /// The sequences that a move can make and that lead to a word, in order.
  std::vector<std::string> moves(std::string_view sequence) const;
  /// Those after which the mover cannot lose, even if all others play against it. Throws if a
  /// variant's search reaches its limits first.
  std::vector<std::string> safe_moves(std::string_view sequence) const;
  /// The letters that those two kinds of move add, in order.
  std::string letters(std::string_view sequence) const;
  std::string safe_letters(std::string_view sequence) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A strategy, with what it has learned. Copies are the same bot.
class Bot {
 public:
  static std::vector<std::string> strategies();

  /// Other bots know it by `name`, or without one by the name of its strategy.
  Bot(const Game& game, std::string_view strategy, std::string_view name = {});

 private:
  friend class Match;
  struct State;
  std::shared_ptr<State> state_;
};

/// A refereed match. Bots move at once, so it always waits for one of the caller's seats or is
/// finished. Seats count from 0.
class Match {
 public:
  /// A bot of this game for each seat, or null where the caller plays.
  Match(const Game& game, const std::vector<const Bot*>& seats, std::uint64_t seed = 0);
  Match(Match&&) noexcept;
  Match& operator=(Match&&) noexcept;
  ~Match();

  bool finished() const;
  int rounds_played() const;
  int lives(int seat) const;
  /// From 1, by order of elimination and then by lives.
  int place(int seat) const;

  /// Until it is finished, it waits for this seat's move, or if it is challenged for its word.
  int asked() const;
  bool is_challenged() const;
  std::string sequence() const;

  /// The asked seat's answer. One that is illegal loses the round; an empty word gives up.
  void add(char letter);
  /// One letter to add, or the whole new sequence.
  void play(std::string_view move);
  void challenge();
  void name_word(std::string_view word);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

enum class Key { pairs, any };
enum class CipherVerdict { unique, ambiguous, none, unknown };

struct Decipherment {
  CipherVerdict verdict = CipherVerdict::unknown;
  std::vector<std::string> readings;  // one if unique, and two as proof if ambiguous
};

class CipherSolver {
 public:
  explicit CipherSolver(const std::vector<std::string>& words);

  /// `ciphertext` is words with single spaces between them. `should_stop` is asked many times a
  /// millisecond, and the verdict is unknown if it says yes.
  Decipherment decipher(
      std::string_view ciphertext, Key key = Key::pairs,
      const std::function<bool()>& should_stop = [] { return false; }) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace ghost::api
