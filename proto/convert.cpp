#include "proto/convert.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "proto/limits.hpp"

namespace ghost::proto {
namespace {

using std::chrono::microseconds;

// By the engine's values.
constexpr std::array reasons{
    v1::RoundEnd::REASON_COMPLETED_WORD, v1::RoundEnd::REASON_FAILED_CHALLENGE,
    v1::RoundEnd::REASON_NO_WORD,        v1::RoundEnd::REASON_LATE,
    v1::RoundEnd::REASON_ILLEGAL,        v1::RoundEnd::REASON_DISCONNECTED,
    v1::RoundEnd::REASON_BROKEN_FRAME};
static_assert(reasons.size() == reason_count);
constexpr std::array cipher_verdicts{
    v1::CipherAnswer::VERDICT_UNIQUE, v1::CipherAnswer::VERDICT_AMBIGUOUS,
    v1::CipherAnswer::VERDICT_NONE, v1::CipherAnswer::VERDICT_UNKNOWN};

/// The engine's value for one on the wire; `otherwise` for one from a later version.
template <class Value>
Value look_up(const auto& table, auto wire_value, Value otherwise) {
  const auto* const found = std::ranges::find(table, wire_value);
  return found == table.end() ? otherwise : static_cast<Value>(found - table.begin());
}

/// Apart from `require`, so that each check on a move is a comparison and no call.
[[noreturn]] void complain(const char* complaint) {
  throw ProtocolError{complaint};
}

void require(bool holds, const char* complaint) {
  if (!holds) complain(complaint);
}

int in_range(std::uint32_t value, std::uint32_t low, std::uint32_t high, std::string_view what) {
  if (value >= low && value <= high) return static_cast<int>(value);
  throw ProtocolError{fmt::format("the rules have {} {}, not {} to {}", what, value, low, high)};
}

/// Keeps the field's memory, which protobuf's setters do not always do.
void assign(std::string* field, std::string_view text) {
  field->clear();
  field->append(text);
}

void write_position(const Round& round, auto& message) {
  message.set_round(round.number);
  assign(message.mutable_sequence(), round.sequence.view());
  message.clear_played_by();
  Seat seat = round.opener;
  for (int position = round.opening_length; position < round.sequence.size(); ++position) {
    message.add_played_by(index(seat));
    seat = round.seats.after(seat);
  }
}

Round read_position(const auto& message, const Scoreboard& scoreboard) {
  require(!scoreboard.finished() && std::cmp_equal(message.round(), scoreboard.rounds_played()),
          "a message is not of the round being played");
  require(is_spellable(message.sequence()), "a sequence is not up to 64 letters a-z");
  const auto opening_length = std::ssize(message.sequence()) - message.played_by_size();
  require(opening_length >= 0, "more seats have played than there are letters");
  Seat seat = scoreboard.next_opener();
  for (const std::uint32_t player : message.played_by()) {
    require(std::cmp_equal(player, index(seat)), "a letter was played out of turn");
    seat = scoreboard.seats_in().after(seat);
  }
  return {.seats = scoreboard.seats_in(),
          .number = scoreboard.rounds_played(),
          .opener = scoreboard.next_opener(),
          .opening_length = static_cast<std::uint8_t>(opening_length),
          .sequence = Sequence{message.sequence()}};
}

std::vector<std::string> read_words(const google::protobuf::RepeatedPtrField<std::string>& words) {
  require(std::cmp_less_equal(words.size(), max_house_words), "there are over 1,000 house words");
  require(std::ranges::all_of(words, is_spellable), "a house word is not up to 64 letters a-z");
  return {words.begin(), words.end()};
}

}  // namespace

std::uint64_t to_microseconds(net::Duration duration) {
  return std::chrono::floor<microseconds>(std::max(duration, net::Duration{})).count();
}

net::Duration from_microseconds(std::uint64_t count) {
  return microseconds{std::min<std::uint64_t>(count, microseconds{longest_time}.count())};
}

void write(const Rules& rules, v1::Rules& message) {
  message.set_players(rules.players);
  message.set_lives(rules.lives);
  message.set_rounds(rules.rounds);
  message.set_min_length(rules.min_length);
  message.set_opening(rules.opening);
  message.set_completion(rules.completion == Completion::automatic ? v1::Rules::COMPLETION_AUTOMATIC
                                                                   : v1::Rules::COMPLETION_CALLED);
  message.set_no_repeats(rules.no_repeats);
}

void write(const Round& round, Question question, v1::Request& message) {
  write_position(round, message);
  message.set_kind(question == Question::word ? v1::Request::KIND_WORD : v1::Request::KIND_MOVE);
}

void write(const Verdict& verdict, v1::RoundEnd& message) {
  write_position(verdict.round, message);
  message.set_loser(index(verdict.loser));
  message.set_reason(reasons[static_cast<int>(verdict.reason)]);
  message.clear_challenger();
  if (verdict.challenged) message.set_challenger(index(verdict.round.to_move()));
  assign(message.mutable_word(), verdict.word.view());
}

void write(Move move, v1::Reply& message) {
  message.set_action(move.is_challenge() ? v1::Reply::ACTION_CHALLENGE : v1::Reply::ACTION_LETTER);
  std::string& text = *message.mutable_text();
  text.clear();
  if (!move.is_challenge()) text.push_back(move.letter());
}

void write(const Sequence& word, v1::Reply& message) {
  message.set_action(v1::Reply::ACTION_WORD);
  assign(message.mutable_text(), word.view());
}

void write(const cipher::Answer& answer, v1::CipherAnswer& message) {
  message.set_verdict(cipher_verdicts[static_cast<int>(answer.verdict)]);
  message.mutable_readings()->Assign(answer.readings.begin(), answer.readings.end());
}

Rules read_rules(const v1::TournamentStart& message) {
  const v1::Rules& rules = message.rules();
  require(v1::Rules::Completion_IsValid(rules.completion()), "the completion rule is unknown");
  constexpr std::uint32_t endless = max_players * max_lives;
  return {.players = in_range(rules.players(), min_players, max_players, "players"),
          .lives = in_range(rules.lives(), 1, max_lives, "lives"),
          .rounds = static_cast<int>(std::min(rules.rounds(), endless)),
          .min_length = in_range(rules.min_length(), 1, max_word_length, "min_length"),
          .opening = in_range(rules.opening(), 0, max_word_length - 1, "opening"),
          .completion = rules.completion() == v1::Rules::COMPLETION_AUTOMATIC
                            ? Completion::automatic
                            : Completion::called,
          .disclosure = message.has_dictionary() ? Disclosure::open : Disclosure::withheld,
          .no_repeats = rules.no_repeats()};
}

HouseWords read_house_words(const v1::MatchStart& message) {
  return {read_words(message.allowed_words()), read_words(message.banned_words())};
}

Round read_round(const v1::Request& message, const Scoreboard& scoreboard, Seat asked) {
  const Round round = read_position(message, scoreboard);
  require(round.can_challenge() || round.can_add_letter(), "a request has no legal reply");
  if (message.kind() == v1::Request::KIND_WORD) {
    require(round.can_challenge() && round.last_mover() == asked, "a word is asked out of turn");
  } else {
    require(round.to_move() == asked, "a move is asked out of turn");
  }
  return round;
}

Verdict read_verdict(const v1::RoundEnd& message, const Scoreboard& scoreboard) {
  const Round round = read_position(message, scoreboard);
  const auto loser = static_cast<Seat>(message.loser());
  require(message.loser() < max_players && round.seats.contains(loser), "the loser is not in play");
  require(is_spellable(message.word()), "a word is not up to 64 letters a-z");
  const Verdict verdict{.round = round,
                        .loser = loser,
                        .reason = look_up(reasons, message.reason(), Reason::illegal),
                        .challenged = message.has_challenger(),
                        .word = Sequence{message.word()}};
  require(round.can_challenge() || (is_forfeit(verdict.reason) && !verdict.challenged),
          "a round was decided before any letter was played");
  require(!verdict.ended_by_word() || message.word().starts_with(message.sequence()),
          "the word that ended a round does not start with its sequence");
  return verdict;
}

std::optional<Move> read_move(const v1::Reply& message) {
  if (message.action() == v1::Reply::ACTION_CHALLENGE) return Move::challenge();
  if (message.action() != v1::Reply::ACTION_LETTER || message.text().size() != 1)
    return std::nullopt;
  return Move::add(message.text().front());
}

cipher::Answer read_answer(const v1::CipherAnswer& message) {
  // Two readings prove all that can be claimed.
  const auto& readings = message.readings();
  return {look_up(cipher_verdicts, message.verdict(), cipher::Verdict::unknown),
          {readings.begin(), readings.begin() + std::min(readings.size(), 2)}};
}

}  // namespace ghost::proto
