#include "engine/strategy/champion/planning/table_model.hpp"

namespace ghost::champion {

TableModel TableModel::of_unknown_opponents(int players, int turn, Disclosure disclosure) {
  static const OpponentModel open = Profile::unknown_opponent(true).model;
  static const OpponentModel withheld = Profile::unknown_opponent(false).model;
  TableModel table{.players = players, .turn = turn};
  table.models.fill(disclosure == Disclosure::open ? open : withheld);
  return table;
}

TableModel TableModel::at_table(const Memory& memory, const MatchView& view, Opponents opponents,
                                int turn) {
  const Disclosure disclosure = view.rules().disclosure;
  const SeatSet seats = view.round().seats;
  TableModel table = of_unknown_opponents(seats.size(), turn, disclosure);
  table.lacks_opening = view.round().opening_length() < view.rules().opening;
  if (disclosure == Disclosure::withheld) table.refusals = memory.refusals().quantized();
  Seat seat = view.seat();
  for (int offset = 1; offset < table.own_offsets(); ++offset) {
    seat = seats.after(seat);
    table.opponents[offset] = opponents[index(seat)];
    if (const Profile* profile = memory.find_profile(opponents[index(seat)], disclosure)) {
      table.models[offset] = profile->model;
    }
  }
  return table;
}

bool TableModel::is_predictable() const {
  return std::all_of(models.begin() + 1, models.begin() + own_offsets(),
                     [](const OpponentModel& model) { return model.is_predictable; });
}

TableModel TableModel::typical() const {
  TableModel typical = *this;
  for (int offset = 1; offset < offsets(); ++offset)
    typical.models[offset] = models[offset].typical();
  return typical;
}

std::uint64_t TableModel::key() const {
  std::uint64_t key = mix(players * max_players + turn,
                          std::bit_cast<std::uint8_t>(refusals) + (lacks_opening ? 256 : 0));
  for (int offset = 1; offset < offsets(); ++offset) key = mix(key, models[offset].bits());
  return key;
}

std::uint64_t TableModel::seating_key() const {
  std::uint64_t key = players * max_players + turn;
  for (int offset = 1; offset < own_offsets(); ++offset) {
    key = mix(key, static_cast<std::uint64_t>(opponents[offset]));
  }
  return key;
}

}  // namespace ghost::champion
