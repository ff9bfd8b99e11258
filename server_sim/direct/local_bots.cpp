#include "server_sim/direct/local_bots.hpp"

#include <thread>

#include "common/cli/strategies.hpp"
#include "engine/cipher/solver.hpp"
#include "engine/strategy/catalog.hpp"

namespace ghost::sim {

std::vector<SolvedGame> solve_games(const std::vector<BotSpec>& bots, const Game& game,
                                    const WordList& words, std::uint64_t seed) {
  std::vector<SolvedGame> games;
  for (const BotSpec& bot : bots) {
    if (!bot.words.empty()) {
      const WordFile own = cli::WordOptions{bot.words, bot.keeps_names}.read({}, bot.alphabet);
      games.push_back(solve_game(game.rules(), own.words, bot.known_share(seed)));
    } else if (bot.knows < 1) {
      games.push_back(solve_game(game.rules(), words, bot.known_share(seed)));
    } else {
      game.dictionary()->prepare(game.rules().players);
      games.push_back({game.rules(), game.dictionary()});
    }
  }
  return games;
}

LocalBots::LocalBots(const TournamentPlan& plan, const Game& game, const std::vector<BotSpec>& bots,
                     const std::vector<SolvedGame>& games, const std::function<bool()>& is_stopping)
    : game_{&game},
      move_time_{std::chrono::floor<std::chrono::microseconds>(plan.move_time)},
      is_stopping_{is_stopping},
      loop_{game} {
  agents_.reserve(game.rules().players);
  for (const BotSpec& spec : bots) {
    const SolvedGame& solved = games[bots_.size()];
    bots_.push_back({make_strategy(spec.strategy), &solved, spec.name, spec.delay,
                     spec.delay >= plan.move_time});
    if (!spec.memory.empty()) cli::recall_memory(*bots_.back().strategy, spec.memory);
    bots_.back().strategy->enter(solved.rules, solved.dictionary);
  }
}

std::optional<Reply> LocalBots::DelayedAgent::ask(const Referee& referee) {
  constexpr std::chrono::nanoseconds longest_sleep = std::chrono::milliseconds{50};
  for (auto left = delay; left.count() > 0 && !owner->is_stopping_(); left -= longest_sleep) {
    std::this_thread::sleep_for(std::min(left, longest_sleep));
  }
  return LocalAgent::ask(referee);
}

void LocalBots::play(const Schedule& schedule, MatchRecord& record) {
  const Fixture& fixture = record.fixture;
  const auto bot_in = [&](Seat seat) -> Bot& { return bots_[index(fixture.seating[index(seat)])]; };
  const SeatSet seats = SeatSet::first(game_->rules().players);
  names_.clear();
  for (const Seat seat : seats) names_.push_back(bot_in(seat).name);
  loop_.reset(schedule.seeds().opening(fixture));
  for (const Seat seat : seats) {
    const Bot& bot = bot_in(seat);
    finish_tasks(*bot.strategy);
    const MatchSetup setup{bot.game->rules,
                           *bot.game->dictionary,
                           game_->house_words(),
                           names_,
                           seat,
                           schedule.seeds().seat(fixture, seat)};
    if (!bot.is_always_late) loop_.seat(seat, agents_.emplace_back(*this, bot, setup));
  }
  loop_.fill_empty_seats(late_agent_);
  loop_.advance();
  agents_.clear();
  record.verdicts = loop_.referee().verdicts();
}

void answer_jobs(const TournamentPlan& plan, const CipherJobSet& jobs, Recorder& recorder,
                 const std::function<bool()>& is_stopping) {
  if (jobs.size() == 0) return;
  const cipher::Lexicon dictionary{jobs.words()};
  for (int number = 0; number < jobs.size(); ++number) {
    if (!plan.plays_job(number)) continue;
    const CipherJob& job = jobs[number];
    const net::Time start = net::Clock::now();
    const auto solve = [&](const cipher::Lexicon& lexicon) {
      return cipher::decide(lexicon, job.ciphertext, job.key, [&] {
        return is_stopping() || net::Clock::now() - start > plan.ciphers.time;
      });
    };
    CipherRecord record{.job = number, .ciphertext = job.ciphertext};
    record.answer =
        job.candidates.empty()
            ? solve(dictionary)
            : solve(cipher::Lexicon{WordList{{job.candidates.begin(), job.candidates.end()}}});
    if (is_stopping()) return;
    record.time = std::chrono::floor<std::chrono::microseconds>(net::Clock::now() - start);
    record.outcome = judge(job, jobs.words(), record.answer);
    for (std::size_t bot = 0; bot < plan.entrants.size(); ++bot) {
      record.bot = static_cast<BotId>(bot);
      if (!recorder.has_job(record.bot, number)) recorder.add(record);
    }
  }
}

}  // namespace ghost::sim
