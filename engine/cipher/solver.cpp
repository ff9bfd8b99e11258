#include "engine/cipher/solver.hpp"

#include "engine/cipher/small_search.hpp"

namespace ghost::cipher {
namespace {

Verdict verdict_of(std::size_t readings, bool was_stopped) {
  if (readings > 1) return Verdict::ambiguous;
  if (was_stopped) return Verdict::unknown;
  return readings == 1 ? Verdict::unique : Verdict::none;
}

FoundKeys search_lexicon(const Lexicon& lexicon, std::string_view ciphertext, KeyKind kind,
                         const std::function<bool()>& should_stop) {
  FoundKeys found;
  const Puzzle puzzle{ciphertext, PartialKey{kind}};
  const Search::End end =
      Search{lexicon, puzzle, should_stop}.run(Search::no_limit, [&](const Key& key, Cost) {
        found.keys.push_back(key);
        return found.keys.size() < 2 ? Search::no_limit : -1;
      });
  found.was_stopped = end == Search::End::stopped;
  return found;
}

}  // namespace

bool is_ciphertext(std::string_view text) {
  if (text.size() > max_ciphertext_length) return false;
  int length = 0;
  for (const char c : text) {
    if (c == ' ' ? length == 0 : !is_letter(c) || length == max_word_length) return false;
    length = c == ' ' ? 0 : length + 1;
  }
  return length > 0;
}

Answer decide(const Lexicon& lexicon, std::string_view ciphertext, KeyKind kind,
              const std::function<bool()>& should_stop) {
  const auto search = lexicon.size() <= small_lexicon_size ? search_small_lexicon : search_lexicon;
  const FoundKeys found = search(lexicon, ciphertext, kind, should_stop);
  Answer answer{verdict_of(found.keys.size(), found.was_stopped)};
  for (const Key& key : found.keys) answer.readings.push_back(substitute(key, ciphertext));
  return answer;
}

Ranking rank(const Lexicon& lexicon, const Puzzle& puzzle, std::size_t count,
             const std::function<bool()>& should_stop) {
  const std::size_t wanted = std::max<std::size_t>(count, 2);
  std::vector<Reading> best;  // the cheapest so far, in order
  Search search{lexicon, puzzle, should_stop};
  Search::End end = Search::End::bounded;

  // A cost limit from the start prunes the many unlikely readings, so that likely ones are found
  // long before the search is complete.
  Cost covered = -1;
  for (Cost slack = 80 * nat; end == Search::End::bounded && best.size() < wanted; slack *= 2) {
    const Cost limit = search.floor() + slack;
    end = search.run(limit, [&](const Key& key, Cost cost) {
      if (cost > covered)
        best.insert(std::ranges::upper_bound(best, cost, {}, &Reading::cost), {key, cost});
      if (best.size() > wanted) best.pop_back();
      return best.size() == wanted ? std::min(limit, best.back().cost - 1) : limit;
    });
    covered = limit;
  }

  const bool was_stopped = end == Search::End::stopped;
  Ranking ranking{verdict_of(best.size(), was_stopped), best, !was_stopped};
  // A letter that is only in an unlisted word stays blank if it can be filled in several ways.
  if (!ranking.readings.empty() &&
      substitute(ranking.readings.front().key, puzzle.ciphertext).find(blank) !=
          std::string::npos) {
    ranking.verdict = Verdict::ambiguous;
  }
  ranking.readings.resize(std::min(count, ranking.readings.size()));
  return ranking;
}

}  // namespace ghost::cipher
