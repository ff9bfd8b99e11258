#include "engine/strategy/champion/planning/lineup.hpp"

namespace ghost::champion {
namespace {

Temper stranger(Disclosure disclosure) {
  static const Temper open = Profile::stranger(true).temper;
  static const Temper withheld = Profile::stranger(false).temper;
  return disclosure == Disclosure::open ? open : withheld;
}

}  // namespace

Lineup Lineup::strangers(int players, int turn, Disclosure disclosure) {
  Lineup lineup{.players = players, .turn = turn};
  lineup.tempers.fill(stranger(disclosure));
  return lineup;
}

Lineup Lineup::at_table(const Memory& memory, Disclosure disclosure, Opponents opponents,
                        SeatSet seats, Seat ours, int turn) {
  Lineup lineup = strangers(seats.size(), turn, disclosure);
  if (disclosure == Disclosure::withheld) lineup.refusals = memory.refusals().grade();
  Seat seat = ours;
  for (int lane = 1; lane < lineup.own_lanes(); ++lane) {
    seat = seats.after(seat);
    lineup.opponents[lane] = opponents[index(seat)];
    if (const Profile* profile = memory.find_profile(opponents[index(seat)], disclosure)) {
      lineup.tempers[lane] = profile->temper;
    }
  }
  return lineup;
}

bool Lineup::is_predictable() const {
  return std::all_of(tempers.begin() + 1, tempers.begin() + own_lanes(),
                     [](const Temper& temper) { return temper.is_predictable; });
}

Lineup Lineup::typical() const {
  Lineup typical = *this;
  for (int lane = 1; lane < lanes(); ++lane) typical.tempers[lane] = tempers[lane].typical();
  return typical;
}

std::uint64_t Lineup::play_key() const {
  std::uint64_t key = mix(players * max_players + turn, std::bit_cast<std::uint8_t>(refusals));
  for (int lane = 1; lane < lanes(); ++lane) key = mix(key, tempers[lane].bits());
  return key;
}

std::uint64_t Lineup::seating_key() const {
  std::uint64_t key = players * max_players + turn;
  for (int lane = 1; lane < own_lanes(); ++lane) {
    key = mix(key, static_cast<std::uint64_t>(opponents[lane]));
  }
  return key;
}

}  // namespace ghost::champion
