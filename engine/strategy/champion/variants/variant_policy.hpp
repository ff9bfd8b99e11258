// All that the champion's matches share in one tournament of a variant.
#pragma once

#include <memory>
#include <mutex>

#include "engine/strategy/champion/tables/game_tables.hpp"
#include "engine/strategy/champion/variants/move_choice.hpp"
#include "engine/strategy/champion/variants/planned_words.hpp"

namespace ghost::champion {

/// Any thread may call it, since a move may be searched on a worker. No search holds its lock.
/// It has a memory of its own, because its players may outlast the tournament.
class VariantPolicy : public std::enable_shared_from_this<VariantPolicy> {
 public:
  VariantPolicy(std::shared_ptr<const GameTables> tables, Memory memory)
      : tables_{std::move(tables)}, memory_{std::move(memory)} {}

  std::unique_ptr<BackgroundTask> next_task();
  /// The words for a new match. They are prepared on this thread if no task has done so.
  PlannedWords words();
  Memory memory() const;

  /// `words` are those that the match of `view` began with.
  Move move(const MatchView& view, const PlannedWords& words, Opponents opponents) const;
  /// None if we believe in no word.
  std::optional<Sequence> name_word(const MatchView& view) const;
  /// `view` is as the round ended.
  void learn(const MatchView& view, Opponents opponents, const Verdict& verdict);

 private:
  class Task;

  bool has_room_for_revision();
  PlannedWords prepare_words() const;
  MoveContext context(const MatchView& view, const PlannedWords& words, Opponents opponents) const;
  void count_results(const MatchView& view, Opponents opponents, const Verdict& verdict);

  std::shared_ptr<const GameTables> tables_;

  mutable std::mutex mutex_;  // for the rest, and for the plans of all PlannedWords
  Memory memory_;
  PastResults results_;
  PlannedWords words_;
  std::vector<std::weak_ptr<const Dictionary>> earlier_words_;
  std::uint64_t rounds_ = 0;
  std::uint64_t next_revision_ = 0;  // the round from which the words are prepared again
};

}  // namespace ghost::champion
