#include "proto/convert.hpp"

#include <algorithm>
#include <array>

#include "engine/rules/rule_table.hpp"
#include "engine/text/strings.hpp"
#include "proto/codec.hpp"
#include "proto/limits.hpp"
#include "proto/rule_fields.hpp"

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

/// Keeps the field's memory, which protobuf's setters do not always do.
void assign(std::string* field, std::string_view letters, const Alphabet& alphabet) {
  field->clear();
  alphabet.decode_to(*field, letters);
}

void write_position(const Round& round, const Rules& rules, auto& message) {
  message.set_round(round.number);
  assign(message.mutable_sequence(), round.sequence.view(), rules.alphabet);
  message.clear_played_by();
  Seat seat = round.opener;
  for (int turn = 0; turn < round.letters_played(); ++turn) {
    message.add_played_by(index(seat));
    seat = round.seats.after(seat);
  }
  if (rules.variant.only_appends()) return;
  message.clear_earlier_sequences();
  round.replay([&](const Round& before, Move move) {
    if (move.is_challenge()) return;
    assign(message.add_earlier_sequences(), before.sequence.view(), rules.alphabet);
  });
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
  for (const auto& [name, number] : rule_fields) {
    bytes += varint(number << 3) + varint(find_rule(name).get(rules));
  }
  if (!message.ParseFromString(bytes)) throw ProtocolError{"the rules cannot be written"};
  if (!rules.alphabet.is_a_to_z())
    message.set_alphabet(rules.alphabet.decode(rules.alphabet.letters()));
}

void write(const Round& round, const Rules& rules, v1::Request& message) {
  write_position(round, rules, message);
  message.set_kind(round.is_challenged() ? v1::Request::KIND_WORD : v1::Request::KIND_MOVE);
}

void write(const Verdict& verdict, const Rules& rules, v1::RoundEnd& message) {
  write_position(verdict.round, rules, message);
  message.set_loser(index(verdict.loser));
  message.set_reason(reasons[static_cast<int>(verdict.reason)]);
  message.clear_challenger();
  if (verdict.round.is_challenged()) message.set_challenger(index(verdict.round.to_move()));
  assign(message.mutable_word(), verdict.word.view(), rules.alphabet);
}

void write(const Reply& reply, const Sequence& sequence, const Rules& rules, v1::Reply& message) {
  const auto set = [&](v1::Reply::Action action, std::string_view letters) {
    message.set_action(action);
    assign(message.mutable_text(), letters, rules.alphabet);
  };
  if (const auto* word = std::get_if<Sequence>(&reply))
    return set(v1::Reply::ACTION_WORD, word->view());
  const auto* move = std::get_if<Move>(&reply);
  if (move == nullptr) return set(v1::Reply::ACTION_UNSPECIFIED, {});
  if (move->is_challenge()) return set(v1::Reply::ACTION_CHALLENGE, {});
  const char letter = move->letter();
  if (move->appends()) return set(v1::Reply::ACTION_LETTER, {&letter, 1});
  set(v1::Reply::ACTION_SEQUENCE, move->applied_to(sequence).view());
}

void write(const cipher::Answer& answer, v1::CipherAnswer& message) {
  message.set_verdict(cipher_verdicts[static_cast<int>(answer.verdict)]);
  message.mutable_readings()->Assign(answer.readings.begin(), answer.readings.end());
}

std::optional<Reason> read_reason(const v1::RoundEnd& message) {
  if (message.reason() == v1::RoundEnd::REASON_UNSPECIFIED) return std::nullopt;
  return look_up(reasons, message.reason(), Reason::illegal);
}

Reply read_reply(const v1::Reply& message, const Round& round, const Rules& rules) {
  const std::optional<Sequence> letters = rules.alphabet.encode(message.text());
  const auto move_of_length = [&](int length) {
    return letters && letters->size() == length ? move_reply(letters, round, rules)
                                                : Reason::illegal;
  };
  switch (message.action()) {
    case v1::Reply::ACTION_LETTER: return move_of_length(1);
    case v1::Reply::ACTION_SEQUENCE: return move_of_length(round.sequence.size() + 1);
    case v1::Reply::ACTION_CHALLENGE:
      return round.allows(Move::challenge(), rules) ? Reply{Move::challenge()} : Reason::illegal;
    case v1::Reply::ACTION_WORD:
      return round.is_challenged() ? word_reply(letters) : Reason::illegal;
    default: return Reason::illegal;
  }
}

std::optional<v1::Feature> feature_for(const Variant& variant) {
  v1::Feature feature{};
  if (!v1::Feature_Parse("FEATURE_" + to_upper(variant.name), &feature)) return std::nullopt;
  return feature;
}

cipher::Answer read_answer(const v1::CipherAnswer& message) {
  // Two readings are enough to prove any verdict, so the rest are dropped.
  const auto& readings = message.readings();
  return {look_up(cipher_verdicts, message.verdict(), cipher::Verdict::unknown),
          {readings.begin(), readings.begin() + std::min(readings.size(), 2)}};
}

}  // namespace ghost::proto
