// A person who plays as `contest` does, but mistypes, asks for hints and takes a while to answer.
#pragma once

#include <fmt/format.h>

#include "bot/person/page_view.hpp"
#include "bot/person/terminal_view.hpp"
#include "common/text/notation.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "tests/support/by_hand.hpp"

namespace ghost::test {

/// For a game of plain GHOST on `few_words`. As a link, it is the person's page.
class FakePerson final : public net::Link {
 public:
  FakePerson(Random& random, net::Host& host) : random_{&random}, host_{&host} {}

  bot::ExternalPlayer::Factory at_terminal() {
    const auto read_line = [this]() -> std::optional<std::string> {
      if (random_->chance(0.5)) return std::nullopt;
      return random_->chance(0.1) ? "/hint" : typed();
    };
    return sit(std::make_shared<bot::TerminalView>(
        bot::Console{[](std::string_view /*text*/) {}, read_line}, bot::TerminalView::Quitting{}));
  }
  bot::ExternalPlayer::Factory at_page() { return sit(std::make_shared<bot::PageView>(*this)); }

  void send(std::string_view /*table*/) override {
    if (!seat_->question()) return;
    const std::uint64_t id = seat_->question()->id;
    const std::string line = random_->chance(0.1) ? fmt::format("hint {}\n", id)
                                                  : fmt::format("answer {} {}\n", id, typed());
    host_->start(net::Worker::deciphering,
                 {[] {}, [this, line](net::Time now) { seat_->on_bytes(line, now); }});
  }
  std::size_t unsent() const override { return 0; }
  void close() override {}
  std::string peer() const override { return "the page"; }

 private:
  bot::ExternalPlayer::Factory sit(const std::shared_ptr<bot::PersonView>& view) {
    return [this, view](bot::SessionContext& context, bot::Replies& replies) {
      auto seat = std::make_unique<bot::PersonSeat>(view, cli::Coaching::hints, context, replies);
      seat_ = seat.get();
      return seat;
    };
  }

  std::string typed() {
    if (random_->chance(0.1)) return "7";
    const bot::ShownMatch& match = *seat_->match();
    const std::vector<std::string_view> names(match.names.begin(), match.names.end());
    Participant player{contest_, {match.rules, dictionary_, {}, names, match.seat, 0}};
    for (const auto& past : match.rounds) player.on_verdict(past.verdict);
    const Round& round = seat_->question()->round;
    return answer_code(player.reply_to(round), round, match.rules);
  }

  Random* random_;
  net::Host* host_;
  bot::PersonSeat* seat_ = nullptr;
  Dictionary dictionary_{few_words(), Rules{}.min_length};
  BaselineStrategy contest_{Baseline::contest};
};

}  // namespace ghost::test
