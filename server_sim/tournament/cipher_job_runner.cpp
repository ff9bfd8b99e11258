#include "server_sim/tournament/cipher_job_runner.hpp"

#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "proto/convert.hpp"

namespace ghost::sim {

CipherJobRunner::CipherJobRunner(const TournamentPlan& plan, const CipherJobSet& jobs,
                                 const MatchRunner& matches, Recorder& recorder)
    : plan_{&plan},
      jobs_{&jobs},
      matches_{&matches},
      recorder_{&recorder},
      progress_(plan.entrants.size()),
      unfinished_{jobs.size() == 0 ? 0 : progress_.size()} {}

void CipherJobRunner::open(Time now) {
  if (std::exchange(is_open_, true) || jobs_->size() == 0) return;
  for (std::size_t bot = 0; bot < progress_.size(); ++bot) attend_to(static_cast<BotId>(bot), now);
}

void CipherJobRunner::attend_to(BotId bot, Time now) {
  BotProgress& progress = progress_[index(bot)];
  Client& client = matches_->client(bot);
  const Presence presence = matches_->presence(bot);
  while (is_open_ && presence != Presence::away && progress.job < jobs_->size()) {
    if (!plan_->plays_job(progress.job) || recorder_->has_job(bot, progress.job)) {
      next_job(progress);
    } else if (presence == Presence::gone ||
               !client.features.contains(proto::feature_for((*jobs_)[progress.job].key))) {
      close_job(bot, CipherOutcome::unplayed, {}, now);
    } else {
      if (progress.deadline == net::never) {
        if (client.leaving) return;
        progress.deadline = now + plan_->ciphers.time;
        deadlines_.emplace(progress.deadline, bot);
        client.jobs_in_hand = 1;
      }
      return client.send(jobs_->message(progress.job, progress.job + 1, progress.deadline - now));
    }
  }
}

bool CipherJobRunner::take(const Client& client, const v1::CipherAnswer& answer, Time now) {
  const BotProgress& progress = progress_[index(client.id)];
  if (progress.deadline == net::never || std::cmp_not_equal(answer.id(), progress.job + 1)) {
    return false;
  }
  close_job(client.id, jobs_->judge(progress.job, answer), proto::read_answer(answer), now);
  attend_to(client.id, now);
  return true;
}

void CipherJobRunner::on_time(Time now) {
  while (next_wake() <= now) {
    const BotId bot = deadlines_.begin()->second;
    matches_->client(bot).expect_late_reply();
    close_job(bot, CipherOutcome::late, {}, now);
    attend_to(bot, now);
  }
}

void CipherJobRunner::close_job(BotId bot, CipherOutcome outcome, cipher::Answer answer, Time now) {
  BotProgress& progress = progress_[index(bot)];
  CipherRecord record{bot, progress.job, (*jobs_)[progress.job].ciphertext, std::move(answer),
                      outcome};
  // A right reading is as long as the ciphertext, so this keeps all of it and bounds a wrong one.
  for (std::string& reading : record.answer.readings) {
    reading = printable(std::string_view{reading}.substr(0, record.ciphertext.size() + 1));
  }
  if (progress.deadline != net::never) {
    const Time sent = progress.deadline - plan_->ciphers.time;
    record.time = std::chrono::floor<std::chrono::microseconds>(now - sent);
    deadlines_.erase({std::exchange(progress.deadline, net::never), bot});
  }
  matches_->client(bot).jobs_in_hand = 0;
  next_job(progress);
  recorder_->add(record);
}

void CipherJobRunner::next_job(BotProgress& progress) {
  if (++progress.job == jobs_->size()) --unfinished_;
}

}  // namespace ghost::sim
