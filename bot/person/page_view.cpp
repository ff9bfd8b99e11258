#include "bot/person/page_view.hpp"

#include <boost/json/value.hpp>

#include "bot/person/page_json.hpp"
#include "common/text/json_text.hpp"
#include "engine/text/strings.hpp"

namespace ghost::bot {
namespace {

/// Bots can play thousands of turns a second, of which a page needs only the latest.
constexpr std::chrono::milliseconds time_between_tables{30};

/// Cuts the first word off `text`, and returns it.
std::string_view take_first_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text = trim(text.substr(word.size()));
  return word;
}

/// An answer names its question, so one that comes late is never taken for the next one's.
bool is_open(std::string_view question, const PersonSeat& seat) {
  return seat.question() && parse_number<std::uint64_t>(question) == seat.question()->id;
}

}  // namespace

/// The last round's review may still be on its way, so the link is left to close with the process.
void PageView::on_end(const PersonSeat& seat, Time now) {
  send_table(seat, now);
  if (page_ != nullptr) page_->send("end\n");
}

void PageView::on_bytes(PersonSeat& seat, std::string_view bytes, Time now) {
  input_.feed(bytes, [&](std::string_view line) { on_line(seat, line, now); });
}

void PageView::on_line(PersonSeat& seat, std::string_view line, Time now) {
  const std::string_view command = take_first_word(line);
  if (command == "sync") {
    send_table(seat, now);
  } else if (command == "reset") {
    seat.leave();
    seat.want_match(std::nullopt);
    hidden_ = seat.match();
    send_table(seat, now);
  } else if (command == "play" && !(seat.is_playing() && shows_match(seat))) {
    seat.want_match(std::string{proto::is_valid_name(line) ? line : ""});
  } else if (command == "leave") {
    seat.leave();
  } else if (command == "answer" && is_open(take_first_word(line), seat)) {
    seat.answer(line, now);
  } else if (command == "hint" && is_open(line, seat)) {
    seat.ask_for_hint(now);
  }
}

bool PageView::shows_match(const PersonSeat& seat) const {
  return seat.match() && seat.match() != hidden_;
}

void PageView::send_table(const PersonSeat& seat, Time now) {
  has_changed_ = false;
  next_table_ = now + time_between_tables;
  const Rules* const rules = seat.rules();
  if (rules == nullptr || page_ == nullptr) return;
  boost::json::object table{{"rules", rules_json(*rules)},
                            {"variant", variant_json(*rules)},
                            {"has_hints", seat.has_hints()},
                            {"is_waiting", seat.is_waiting_for_match()}};
  if (shows_match(seat)) table["match"] = match_json(*seat.match(), now);
  page_->send("table " + json_text(table) + '\n');
}

}  // namespace ghost::bot
