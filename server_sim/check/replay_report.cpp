// The result of a replay, as text and as JSON.
#include <array>

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "common/text/notation.hpp"
#include "common/text/table.hpp"
#include "common/text/unicode.hpp"
#include "server_sim/check/replay.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;

constexpr std::array answer_result_names{"same", "differs", "unsafe", "illegal", "missing"};

const char* answer_result_name(AnswerResult result) {
  return answer_result_names[static_cast<int>(result)];
}

std::string replay_remark(const ReplayedAnswer& answer, const Rules& rules) {
  if (answer.safe_moves.empty()) return answer.detail;
  return fmt::format("{}{}safe: {}", answer.detail, answer.detail.empty() ? "" : "; ",
                     safe_moves_text(answer.safe_moves, rules.alphabet));
}

std::string replayed_seat_text(const Replay& replay, Seat seat) {
  TextTable table{{"Round", "<Request", "<Recorded", "<Now", "<Result", "<"}};
  const Rules& rules = replay.plan().rules;
  int asked = 0;
  int rows = 0;
  for (const ReplayedAnswer& answer : replay.answers()) {
    if (answer.turn.seat != seat) continue;
    ++asked;
    if (answer.result == AnswerResult::same) continue;
    ++rows;
    const Round& round = answer.turn.round;
    table.add({std::to_string(round.number + 1), request_text(round, rules),
               answer_text(answer.turn.reply, round, rules),
               answer.answer ? answer_text(*answer.answer, round, rules) : "-",
               answer_result_name(answer.result), replay_remark(answer, rules)});
  }
  std::string body =
      asked == 0 ? "It was asked nothing.\n" : "Every answer is as recorded, and none is unsafe.\n";
  if (rows > 0) body = table.render();
  return fmt::format("Match {} as {} (--seat {})\n{}\n", replay.match().fixture.number,
                     printable(replay.name_in(seat)), index(seat), body);
}

json::object replayed_answer_json(const ReplayedAnswer& answer, const Rules& rules) {
  const Turn& turn = answer.turn;
  json::object object{
      {"seat", index(turn.seat)},
      {"round", turn.round.number},
      {"request", request_name(turn.round)},
      {"sequence", rules.alphabet.decode(turn.round.sequence)},
      {"recorded", nullptr},
      {"answer", nullptr},
      {"result", answer_result_name(answer.result)},
      {"safe_moves", json::array(answer.safe_moves.begin(), answer.safe_moves.end())},
      {"detail", printable(answer.detail)}};
  if (const auto* reason = std::get_if<Reason>(&turn.reply)) {
    object["recorded_forfeit"] = to_string(*reason);
  } else {
    object["recorded"] = answer_code(turn.reply, turn.round, rules);
  }
  if (answer.answer) object["answer"] = answer_code(*answer.answer, turn.round, rules);
  return object;
}

}  // namespace

std::string replay_text(const Replay& replay) {
  std::string text;
  for (const Seat seat : replay.seats()) text += replayed_seat_text(replay, seat);
  text += fmt::format(
      "Positions asked: {}. Same {}, different {}, unsafe {}, illegal {}, missing {}.\n",
      replay.answers().size(), replay.count(AnswerResult::same),
      replay.count(AnswerResult::differs), replay.count(AnswerResult::unsafe),
      replay.count(AnswerResult::illegal), replay.count(AnswerResult::missing));
  if (replay.stopped().empty()) return text;
  return text + fmt::format("Positions not asked: {}. The replay stopped: {}\n", replay.not_asked(),
                            printable(replay.stopped()));
}

json::object replay_json(const Replay& replay) {
  json::array seats;
  for (const Seat seat : replay.seats()) {
    seats.emplace_back(
        json::object{{"seat", index(seat)}, {"name", printable(replay.name_in(seat))}});
  }
  json::object counts;
  for (std::size_t result = 0; result < answer_result_names.size(); ++result) {
    counts[answer_result_names[result]] = replay.count(static_cast<AnswerResult>(result));
  }
  counts["not_asked"] = replay.not_asked();
  json::array positions;
  for (const ReplayedAnswer& answer : replay.answers())
    positions.emplace_back(replayed_answer_json(answer, replay.plan().rules));
  json::object object{{"version", 1},
                      {"match", replay.match().fixture.number},
                      {"passed", replay.passed()},
                      {"seats", std::move(seats)},
                      {"counts", std::move(counts)},
                      {"positions", std::move(positions)}};
  if (!replay.stopped().empty()) object["stopped"] = printable(replay.stopped());
  return object;
}

}  // namespace ghost::sim
