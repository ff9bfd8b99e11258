#include "server_sim/results/deals.hpp"

#include <utility>

#include "engine/random.hpp"

namespace ghost::sim {

Deals::Deals(const TournamentPlan& plan, std::uint64_t table_count)
    : seats_(plan.rules.players),
      full_deals_{plan.matches_per_table / seats_ * table_count},
      short_deal_size_{plan.matches_per_table % seats_} {}

void Deals::add(std::uint64_t deal, std::uint64_t fingerprint, std::span<const Finish> finishes) {
  if (deal != current_.number) switch_to_deal(deal);
  fingerprint |= 1ULL << 63;
  record_seen({fingerprint});
  current_.fingerprints.push_back(fingerprint);
  for (const Finish& finish : finishes) current_.finishes.push_back(finish);
  const std::uint64_t size = deal < full_deals_ ? seats_ : short_deal_size_;
  if (current_.fingerprints.size() == size) close_current();
}

void Deals::switch_to_deal(std::uint64_t deal) {
  if (!current_.fingerprints.empty()) {
    OpenDeal& parked = open_[current_.number];
    parked = std::exchange(current_, {});
  }
  if (!open_.empty()) {
    if (auto begun = open_.extract(deal)) current_ = std::move(begun.mapped());
  }
  current_.number = deal;
}

void Deals::close_current() {
  // Sums, because the order of seats and matches makes no difference to a result.
  std::uint64_t key = 0;
  for (std::size_t start = 0; start < current_.finishes.size(); start += seats_) {
    std::uint64_t match_key = 0;
    for (const auto [bot, place] : std::span{current_.finishes}.subspan(start, seats_)) {
      match_key += scramble(index(bot) * max_players + place);
    }
    key += scramble(match_key);
  }
  const std::uint32_t result = find_result(key, current_.finishes);
  results_[result].matches += current_.fingerprints.size();
  for (const std::uint64_t fingerprint : current_.fingerprints) {
    record_seen({fingerprint, static_cast<std::uint32_t>(current_.number), result});
  }
  current_.fingerprints.clear();
  current_.finishes.clear();
}

std::uint32_t Deals::find_result(std::uint64_t key, const std::vector<Finish>& finishes) {
  const auto [found, is_new] = result_by_key_.try_emplace(key, results_.size());
  if (is_new) results_.push_back({key, finishes});
  return found->second;
}

Deals::SeenMatch& Deals::slot_for(std::uint64_t fingerprint) {
  for (std::uint64_t position = fingerprint;; ++position) {
    SeenMatch& slot = seen_[position & (seen_.size() - 1)];
    if (slot.fingerprint == fingerprint || slot.fingerprint == 0) return slot;
  }
}

void Deals::record_seen(SeenMatch seen) {
  SeenMatch& known = slot_for(seen.fingerprint);
  if (seen.deal < known.deal) {
    if (known.deal != no_deal) --results_[known.result].new_matches;
    ++results_[seen.result].new_matches;
    known.deal = seen.deal;
    known.result = seen.result;
  }
  if (std::exchange(known.fingerprint, seen.fingerprint) != 0) return;
  if (++distinct_ * 4 <= seen_.size() * 3) return;
  const auto old_slots = std::exchange(seen_, std::vector<SeenMatch>(seen_.size() * 2));
  for (const SeenMatch& kept : old_slots) {
    if (kept.fingerprint != 0) slot_for(kept.fingerprint) = kept;
  }
}

void Deals::merge(const Deals& other) {
  std::vector<std::uint32_t> own_result;
  for (const DealResult& result : other.results_) {
    own_result.push_back(find_result(result.key, result.finishes));
    results_[own_result.back()].matches += result.matches;
  }
  // An odd stride visits every slot. In slot order, entries would cluster in a smaller table.
  const std::size_t slots = other.seen_.size();
  for (std::size_t step = 0; step < slots; ++step) {
    const SeenMatch& theirs = other.seen_[step * golden_gamma & (slots - 1)];
    if (theirs.deal != no_deal)
      record_seen({theirs.fingerprint, theirs.deal, own_result[theirs.result]});
  }
  const auto add_open = [&](const OpenDeal& deal) {
    for (std::size_t match = 0; match < deal.fingerprints.size(); ++match) {
      add(deal.number, deal.fingerprints[match],
          std::span{deal.finishes}.subspan(match * seats_, seats_));
    }
  };
  add_open(other.current_);
  for (const auto& [number, deal] : other.open_) add_open(deal);
}

}  // namespace ghost::sim
