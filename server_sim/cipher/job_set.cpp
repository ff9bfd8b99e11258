#include "server_sim/cipher/job_set.hpp"

#include "proto/convert.hpp"

namespace ghost::sim {

v1::ServerMessage CipherJobSet::message(int job, std::uint64_t id, net::Duration time_left) const {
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

CipherOutcome CipherJobSet::judge(int job, const v1::CipherAnswer& answer) const {
  if (answer.verdict() == v1::CipherAnswer::VERDICT_REFUSED) return CipherOutcome::refused;
  return sim::judge(jobs_[job], *words_, proto::read_answer(answer));
}

}  // namespace ghost::sim
