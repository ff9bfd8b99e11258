// A list of cipher jobs, as they are sent to bots and as their answers are judged.
#pragma once

#include "common/net/crypto.hpp"
#include "proto/convert.hpp"
#include "server_sim/cipher/jobs.hpp"

namespace ghost::sim {

class CipherJobSet {
 public:
  /// `words` must outlive it.
  CipherJobSet(std::vector<CipherJob> jobs, const WordList& words)
      : jobs_{std::move(jobs)}, words_{&words}, hash_{net::sha256(words.text())} {}

  int size() const { return static_cast<int>(jobs_.size()); }
  const CipherJob& operator[](int job) const { return jobs_[job]; }
  const WordList& words() const { return *words_; }

  v1::ServerMessage message(int job, std::uint64_t id, net::Duration time_left) const {
    const auto& [ciphertext, key, candidates, truth] = jobs_[job];
    v1::ServerMessage envelope;
    v1::CipherJob& message = *envelope.mutable_cipher_job();
    message.set_id(id);
    message.set_ciphertext(ciphertext);
    message.set_key_kind(proto::to_message(key));
    message.mutable_candidates()->Assign(candidates.begin(), candidates.end());
    if (candidates.empty()) message.set_dictionary_sha256(hash_);
    message.set_time_left_us(proto::to_microseconds(time_left));
    return envelope;
  }

  CipherOutcome judge(int job, const v1::CipherAnswer& answer) const {
    if (answer.verdict() == v1::CipherAnswer::VERDICT_REFUSED) return CipherOutcome::refused;
    return sim::judge(jobs_[job], *words_, proto::read_answer(answer));
  }

 private:
  std::vector<CipherJob> jobs_;
  const WordList* words_;
  std::string hash_;
};

}  // namespace ghost::sim
