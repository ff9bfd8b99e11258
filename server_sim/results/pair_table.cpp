#include "server_sim/results/pair_table.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

namespace ghost::sim {
namespace {

void add_period(std::vector<PeriodScore>& periods, const PeriodScore& more) {
  auto period = std::ranges::lower_bound(periods, more.period, {}, &PeriodScore::period);
  if (period == periods.end() || period->period != more.period) {
    period = periods.insert(period, {more.period});
  }
  period->points += more.points;
  period->comparisons += more.comparisons;
}

/// Adds `more`, whose periods are shorter by this many bits.
void add_periods(std::vector<PeriodScore>& periods, const std::vector<PeriodScore>& more,
                 int bits) {
  for (const auto [period, points, comparisons] : more) {
    add_period(periods, {period >> bits, points, comparisons});
  }
}

std::unordered_map<BotId, std::size_t> positions_in(std::span<const BotId> bots) {
  std::unordered_map<BotId, std::size_t> positions;
  for (const BotId bot : bots) positions.emplace(bot, positions.size());
  return positions;
}

}  // namespace

HeadToHead& HeadToHead::operator+=(const HeadToHead& other) {
  ahead += other.ahead;
  level += other.level;
  behind += other.behind;
  return *this;
}

/// Calls `visit(bots, places, score)`.
void PairTable::for_each_pair(const OpenDeal& deal, const auto& visit) const {
  const std::vector<Finish>& finishes = deal.finishes;
  for (std::size_t first = 0; first < seats_; ++first) {
    for (std::size_t second = first + 1; second < seats_; ++second) {
      HeadToHead places;
      DealScore score;
      for (std::size_t start = 0; start < finishes.size(); start += seats_) {
        const int place = finishes[start + first].place;
        const int other_place = finishes[start + second].place;
        ++places.of(place, other_place);
        score.add_match(place == 1, other_place == 1);
      }
      visit(Bots{finishes[first].bot, finishes[second].bot}, places, score);
    }
  }
}

void PairTable::add(std::uint64_t deal, std::uint64_t fingerprint,
                    std::span<const Finish> finishes) {
  matches_.add(fingerprint);
  lengthen_periods(static_cast<int>(std::bit_width(deal / max_periods)));
  add_to_deal(deal, fingerprint, finishes);
}

void PairTable::add_to_deal(std::uint64_t deal, std::uint64_t fingerprint,
                            std::span<const Finish> finishes) {
  OpenDeal& open = open_[deal];
  if (open.fingerprints.empty()) std::swap(open, spare_);
  open.fingerprints.push_back(fingerprint);
  const auto added = open.finishes.insert(open.finishes.end(), finishes.begin(), finishes.end());
  std::ranges::sort(added, open.finishes.end(), {}, &Finish::bot);
  if (open.fingerprints.size() < deal_size_) return;
  close(deal, open);
  open.fingerprints.clear();
  open.finishes.clear();
  spare_ = std::move(open);
  open_.erase(deal);
}

void PairTable::close(std::uint64_t number, const OpenDeal& deal) {
  const auto period = static_cast<std::uint32_t>(number >> period_bits_);
  for_each_pair(deal, [&](Bots bots, const HeadToHead& places, DealScore score) {
    Pair& pair = pair_of(bots);
    pair.places += places;
    add_period(pair.periods, {period, score.points, score.comparisons});
    for (const std::uint64_t fingerprint : deal.fingerprints) {
      pair.matches.add(fingerprint, number, score);
    }
  });
}

void PairTable::lengthen_periods(int bits) {
  if (bits <= period_bits_) return;
  for (auto& [bots, pair] : pairs_) {
    add_periods(pair.periods, std::exchange(pair.periods, {}), bits - period_bits_);
  }
  period_bits_ = bits;
}

PairTable::Pair& PairTable::pair_of(Bots bots) {
  const auto [entry, is_new] = pairs_.try_emplace(bots);
  if (is_new) entry->second.matches = DistinctMatches{capacity_.per_pair};
  return entry->second;
}

void PairTable::merge(const PairTable& other) {
  matches_.merge(other.matches_);
  lengthen_periods(other.period_bits_);
  for (const auto& [bots, theirs] : other.pairs_) {
    Pair& pair = pair_of(bots);
    pair.places += theirs.places;
    add_periods(pair.periods, theirs.periods, period_bits_ - other.period_bits_);
    pair.matches.merge(theirs.matches);
  }
  for (const auto& [number, deal] : other.open_) {
    for (std::size_t match = 0; match < deal.fingerprints.size(); ++match) {
      add_to_deal(number, deal.fingerprints[match],
                  std::span{deal.finishes}.subspan(match * seats_, seats_));
    }
  }
}

PairTable PairTable::snapshot() const {
  PairTable copy{static_cast<int>(seats_), static_cast<int>(deal_size_), capacity_};
  for (const auto& [bots, pair] : pairs_) {
    copy.pairs_.emplace_hint(copy.pairs_.end(), bots,
                             Pair{pair.places, pair.periods, pair.matches.snapshot()});
  }
  copy.open_ = open_;
  copy.matches_ = matches_.snapshot();
  copy.period_bits_ = period_bits_;
  return copy;
}

double PairTable::novelty(BotId bot, BotId opponent) const {
  const auto found = pairs_.find(std::minmax(bot, opponent));
  if (found == pairs_.end()) return 1;
  const DistinctMatches& matches = found->second.matches;
  return static_cast<double>(matches.distinct()) / static_cast<double>(matches.total());
}

std::vector<std::vector<HeadToHead>> PairTable::cross_table(std::span<const BotId> rows,
                                                            std::span<const BotId> columns) const {
  std::vector table(rows.size(), std::vector<HeadToHead>(columns.size()));
  const auto row_of = positions_in(rows);
  const auto column_of = positions_in(columns);
  const auto count_from = [&](BotId bot, BotId opponent, const HeadToHead& places) {
    if (!row_of.contains(bot) || !column_of.contains(opponent)) return;
    table[row_of.at(bot)][column_of.at(opponent)] += places;
  };
  const auto count = [&](Bots bots, const HeadToHead& places, DealScore /*score*/) {
    count_from(bots.first, bots.second, places);
    count_from(bots.second, bots.first, places.reversed());
  };
  for (const auto& [bots, pair] : pairs_) count(bots, pair.places, {});
  for (const auto& [number, deal] : open_) for_each_pair(deal, count);
  return table;
}

std::vector<PairScore> PairTable::scores() const {
  std::map<Bots, PairScore> by_bots;
  for (const auto& [bots, pair] : pairs_) {
    by_bots.emplace_hint(
        by_bots.end(), bots,
        PairScore{bots.first, bots.second, static_cast<double>(pair.matches.total()),
                  static_cast<double>(std::max<std::uint64_t>(pair.matches.distinct(), 1)),
                  pair.matches.sums(), pair.periods});
  }
  // The matches of an unfinished deal are taken to be no repeats.
  for (const auto& open : open_) {
    const auto period = static_cast<std::uint32_t>(open.first >> period_bits_);
    const std::int64_t matches = std::ssize(open.second.fingerprints);
    for_each_pair(open.second, [&](Bots bots, const HeadToHead& /*places*/, DealScore score) {
      PairScore& pair = by_bots.try_emplace(bots, PairScore{bots.first, bots.second}).first->second;
      pair.matches += static_cast<double>(matches);
      pair.distinct_matches += static_cast<double>(matches);
      pair.sample.add(score, matches);
      add_period(pair.periods, {period, score.points, score.comparisons});
    });
  }
  std::vector<PairScore> scores;
  scores.reserve(by_bots.size());
  for (auto& [bots, pair] : by_bots) scores.push_back(std::move(pair));
  return scores;
}

}  // namespace ghost::sim
