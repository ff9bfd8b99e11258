#include "proto/convert.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/rules/rule_table.hpp"
#include "engine/text/input_error.hpp"
#include "proto/codec.hpp"
#include "proto/limits.hpp"

namespace ghost::proto {
namespace {

using std::chrono::microseconds;

// These tables are indexed by the engine's enum values.
constexpr std::array reasons{
    v1::RoundEnd::REASON_COMPLETED_WORD, v1::RoundEnd::REASON_FAILED_CHALLENGE,
    v1::RoundEnd::REASON_NO_WORD,        v1::RoundEnd::REASON_LATE,
    v1::RoundEnd::REASON_ILLEGAL,        v1::RoundEnd::REASON_DISCONNECTED,
    v1::RoundEnd::REASON_BROKEN_FRAME};
static_assert(reasons.size() == reason_count);
constexpr std::array cipher_verdicts{
    v1::CipherAnswer::VERDICT_UNIQUE, v1::CipherAnswer::VERDICT_AMBIGUOUS,
    v1::CipherAnswer::VERDICT_NONE, v1::CipherAnswer::VERDICT_UNKNOWN};

/// The engine's value for a wire value, or `otherwise` if a later protocol version added it.
template <class Value>
Value look_up(const auto& table, auto wire_value, Value otherwise) {
  const auto* const found = std::ranges::find(table, wire_value);
  return found == table.end() ? otherwise : static_cast<Value>(found - table.begin());
}

/// Separate from `require`, so that each check on a move inlines to a comparison.
[[noreturn]] void throw_protocol_error(const char* reason_text) {
  throw ProtocolError{reason_text};
}

void require(bool holds, const char* reason_text) {
  if (!holds) throw_protocol_error(reason_text);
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
  for (int turn = 0; turn < round.letters_played(); ++turn) {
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
  const std::string_view sequence = message.sequence();
  Round round = Round::start(scoreboard, sequence.substr(0, opening_length));
  round.append(sequence.substr(opening_length));
  return round;
}

std::vector<std::string> read_words(
    const google::protobuf::RepeatedPtrField<std::string>& field) try {
  std::vector<std::string> words{field.begin(), field.end()};
  check_house_words(words);
  return words;
} catch (const InputError& error) {
  throw ProtocolError{error.what()};
}

}  // namespace

std::uint64_t to_microseconds(net::Duration duration) {
  return std::chrono::floor<microseconds>(std::max(duration, net::Duration{})).count();
}

net::Duration from_microseconds(std::uint64_t count) {
  return microseconds{std::min<std::uint64_t>(count, microseconds{longest_time}.count())};
}

// Protobuf's lite runtime has no reflection, so the rules' fields are reached by their numbers.
void write(const Rules& rules, v1::Rules& message) {
  std::string bytes;
  for (const RuleSpec& rule : rule_table()) {
    if (rule.wire_field != 0) bytes += varint(rule.wire_field << 3) + varint(rule.get(rules));
  }
  require(message.ParseFromString(bytes), "the rules cannot be written");
}

void write(const Round& round, v1::Request& message) {
  write_position(round, message);
  message.set_kind(round.is_challenged() ? v1::Request::KIND_WORD : v1::Request::KIND_MOVE);
}

void write(const Verdict& verdict, v1::RoundEnd& message) {
  write_position(verdict.round, message);
  message.set_loser(index(verdict.loser));
  message.set_reason(reasons[static_cast<int>(verdict.reason)]);
  message.clear_challenger();
  if (verdict.round.is_challenged()) message.set_challenger(index(verdict.round.to_move()));
  assign(message.mutable_word(), verdict.word.view());
}

void write(const Reply& reply, v1::Reply& message) {
  std::string& text = *message.mutable_text();
  text.clear();
  if (const auto* move = std::get_if<Move>(&reply)) {
    message.set_action(move->is_challenge() ? v1::Reply::ACTION_CHALLENGE
                                            : v1::Reply::ACTION_LETTER);
    if (!move->is_challenge()) text.push_back(move->letter());
  } else if (const auto* word = std::get_if<Sequence>(&reply)) {
    message.set_action(v1::Reply::ACTION_WORD);
    text.append(word->view());
  } else {
    message.clear_action();
  }
}

void write(const cipher::Answer& answer, v1::CipherAnswer& message) {
  message.set_verdict(cipher_verdicts[static_cast<int>(answer.verdict)]);
  message.mutable_readings()->Assign(answer.readings.begin(), answer.readings.end());
}

Rules read_rules(const v1::TournamentStart& message) try {
  Rules rules{.disclosure = message.has_dictionary() ? Disclosure::open : Disclosure::withheld};
  const std::string bytes = message.rules().SerializeAsString();
  for (const RuleSpec& rule : rule_table()) {
    if (rule.wire_field == 0) continue;
    const std::uint32_t value = varint_field(bytes, rule.wire_field);
    rule.set(rules, std::min<std::uint32_t>(value, INT32_MAX));
  }
  return rules;
} catch (const InputError& error) {
  throw ProtocolError{fmt::format("the rules are not valid: {}", error.what())};
}

HouseWords read_house_words(const v1::MatchStart& message) {
  return {read_words(message.allowed_words()), read_words(message.banned_words())};
}

Round read_round(const v1::Request& message, const Scoreboard& scoreboard, Seat asked) {
  Round round = read_position(message, scoreboard);
  require(round.can_challenge() || round.can_add_letter(), "a request has no legal reply");
  if (message.kind() == v1::Request::KIND_WORD) {
    require(round.can_challenge() && round.last_mover() == asked, "a word is asked out of turn");
    round.play(Move::challenge());
  } else {
    require(round.to_move() == asked, "a move is asked out of turn");
  }
  return round;
}

Verdict read_verdict(const v1::RoundEnd& message, const Scoreboard& scoreboard) {
  Round round = read_position(message, scoreboard);
  const auto loser = static_cast<Seat>(message.loser());
  require(message.loser() < max_players && round.seats.contains(loser), "the loser is not in play");
  require(is_spellable(message.word()), "a word is not up to 64 letters a-z");
  const Reason reason = look_up(reasons, message.reason(), Reason::illegal);
  require(round.can_challenge() || (is_forfeit(reason) && !message.has_challenger()),
          "a round was decided before any letter was played");
  if (message.has_challenger()) round.play(Move::challenge());
  const Verdict verdict{round, loser, reason, Sequence{message.word()}};
  require(!verdict.ended_by_word() || message.word().starts_with(message.sequence()),
          "the word that ended a round does not start with its sequence");
  return verdict;
}

Reply read_reply(const v1::Reply& message) {
  const std::string& text = message.text();
  if (message.action() == v1::Reply::ACTION_LETTER && text.size() == 1) return Move::add(text[0]);
  if (message.action() == v1::Reply::ACTION_CHALLENGE) return Move::challenge();
  return message.action() == v1::Reply::ACTION_WORD ? word_reply(text) : Reason::illegal;
}

cipher::Answer read_answer(const v1::CipherAnswer& message) {
  // Two readings are enough to prove any verdict, so the rest are dropped.
  const auto& readings = message.readings();
  return {look_up(cipher_verdicts, message.verdict(), cipher::Verdict::unknown),
          {readings.begin(), readings.begin() + std::min(readings.size(), 2)}};
}

}  // namespace ghost::proto
