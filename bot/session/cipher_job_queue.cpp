#include "bot/session/cipher_job_queue.hpp"

#include <atomic>

#include "engine/cipher/solver.hpp"
#include "proto/convert.hpp"

namespace ghost::bot {

/// A dictionary's lexicon. The first job that needs it builds it, on the cipher worker thread.
struct CipherJobQueue::Index {
  std::shared_ptr<const WordList> words;
  std::optional<cipher::Lexicon> lexicon;
};

struct CipherJobQueue::Job {
  v1::CipherJob message;
  Time due;
  std::shared_ptr<Index> index;  // null if the job brings its candidates
  std::atomic<bool> closed = false;
  v1::CipherAnswer answer;

  void solve() {
    if (closed) return;
    if (index) {
      if (!index->lexicon) index->lexicon.emplace(*index->words);
      return solve_with(*index->lexicon);
    }
    const auto& candidates = message.candidates();
    if (!std::ranges::all_of(candidates, cipher::is_word)) {
      return answer.set_verdict(v1::CipherAnswer::VERDICT_REFUSED);
    }
    solve_with(cipher::Lexicon{WordList{{candidates.begin(), candidates.end()}}});
  }

  void solve_with(const cipher::Lexicon& lexicon) {
    const auto key =
        message.key_kind() == v1::KEY_KIND_ANY ? cipher::KeyKind::any : cipher::KeyKind::pairs;
    proto::write(
        cipher::decide(lexicon, message.ciphertext(), key, [this] { return closed.load(); }),
        answer);
  }
};

void CipherJobQueue::take(const v1::CipherJob& message, std::shared_ptr<const WordList> dictionary,
                          Time now) {
  const bool uses_dictionary = !message.dictionary_sha256().empty();
  if (jobs_.size() >= max_jobs || (uses_dictionary && !dictionary) ||
      !v1::KeyKind_IsValid(message.key_kind()) || !cipher::is_ciphertext(message.ciphertext())) {
    v1::CipherAnswer refusal;
    refusal.set_verdict(v1::CipherAnswer::VERDICT_REFUSED);
    return send(message.id(), refusal);
  }
  if (uses_dictionary && (!dictionary_index_ || dictionary_index_->words != dictionary)) {
    dictionary_index_ = std::make_shared<Index>(Index{std::move(dictionary)});
  }

  const auto job = jobs_.emplace_back(std::make_shared<Job>());
  job->message = message;
  // Giving up scores no better than being late, so even with high lag a job gets half its time.
  const Duration time_left = context_->time_left(message.time_left_us());
  job->due = now + std::max(context_->lag.budget(time_left), time_left / 2);
  if (uses_dictionary) job->index = dictionary_index_;
  const auto done = [this, job](Time /*now*/) {
    jobs_.remove(job);
    if (!job->closed) send(job->message.id(), job->answer);
  };
  context_->host.start(net::Worker::deciphering, {[job] { job->solve(); }, done});
}

void CipherJobQueue::cancel() {
  for (const auto& job : jobs_) job->closed = true;
}

void CipherJobQueue::on_time(Time now) {
  for (const auto& job : jobs_) {
    if (job->due <= now && !job->closed.exchange(true)) send(job->message.id(), {});
  }
}

Time CipherJobQueue::next_wake() const {
  Time first = net::never;
  for (const auto& job : jobs_) {
    if (!job->closed) first = std::min(first, job->due);
  }
  return first;
}

void CipherJobQueue::send(std::uint64_t id, v1::CipherAnswer answer) {
  answer.set_id(id);
  v1::BotMessage message;
  *message.mutable_cipher_answer() = std::move(answer);
  ++context_->counts.cipher_jobs;
  context_->send(message);
}

}  // namespace ghost::bot
