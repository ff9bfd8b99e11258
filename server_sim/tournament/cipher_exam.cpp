#include "server_sim/tournament/cipher_exam.hpp"

#include "engine/text/strings.hpp"

namespace ghost::sim {

CipherExam::CipherExam(Field& field, const JobBook& jobs)
    : field_{&field},
      jobs_{&jobs},
      candidates_(field.guests.size()),
      unfinished_{jobs.size() == 0 ? 0 : candidates_.size()} {}

void CipherExam::open(Time now) {
  if (std::exchange(is_open_, true)) return;
  for (const Guest* guest : field_->guests) attend_to(guest->id, now);
}

void CipherExam::attend_to(BotId bot, Time now) {
  Candidate& candidate = candidates_[index(bot)];
  Guest& guest = field_->guest(bot);
  const Presence presence = field_->attendance[bot];
  while (is_open_ && presence != Presence::away && candidate.job < jobs_->size()) {
    if (field_->recorder.has_job(bot, candidate.job)) {
      move_on(candidate);
    } else if (presence == Presence::gone ||
               !guest.features.contains(proto::feature_for((*jobs_)[candidate.job].key))) {
      close_job(bot, CipherOutcome::unplayed, {}, now);
    } else {
      if (candidate.deadline == proto::never) {
        if (guest.leaving) return;
        candidate.deadline = now + field_->plan.ciphers.time;
        deadlines_.emplace(candidate.deadline, bot);
        guest.jobs_in_hand = 1;
      }
      return guest.tell(jobs_->message(candidate.job, candidate.job + 1, candidate.deadline - now));
    }
  }
}

bool CipherExam::take(const Guest& guest, const v1::CipherAnswer& answer, Time now) {
  const Candidate& candidate = candidates_[index(guest.id)];
  if (candidate.deadline == proto::never || std::cmp_not_equal(answer.id(), candidate.job + 1)) {
    return false;
  }
  close_job(guest.id, jobs_->judge(candidate.job, answer), proto::read_answer(answer), now);
  attend_to(guest.id, now);
  return true;
}

void CipherExam::on_time(Time now) {
  while (next_wake() <= now) {
    const BotId bot = deadlines_.begin()->second;
    field_->guest(bot).expect_straggler();
    close_job(bot, CipherOutcome::late, {}, now);
    attend_to(bot, now);
  }
}

void CipherExam::close_job(BotId bot, CipherOutcome outcome, cipher::Answer answer, Time now) {
  Candidate& candidate = candidates_[index(bot)];
  CipherRecord record{bot, candidate.job, (*jobs_)[candidate.job].ciphertext, std::move(answer),
                      outcome};
  // A right reading is as long as the ciphertext, so this keeps all of it and bounds a wrong one.
  for (std::string& reading : record.answer.readings) {
    reading = printable(std::string_view{reading}.substr(0, record.ciphertext.size() + 1));
  }
  if (candidate.deadline != proto::never) {
    const Time sent = candidate.deadline - field_->plan.ciphers.time;
    record.time = std::chrono::floor<std::chrono::microseconds>(now - sent);
    deadlines_.erase({std::exchange(candidate.deadline, proto::never), bot});
  }
  field_->guest(bot).jobs_in_hand = 0;
  move_on(candidate);
  field_->recorder.add(record);
}

void CipherExam::move_on(Candidate& candidate) {
  if (++candidate.job == jobs_->size()) --unfinished_;
}

}  // namespace ghost::sim
