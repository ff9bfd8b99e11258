// A list of cipher jobs: makes the message for each, and judges the bots' answers.
#pragma once

#include "common/net/crypto.hpp"
#include "common/net/link.hpp"
#include "proto/fwd.hpp"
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

  v1::ServerMessage message(int job, std::uint64_t id, net::Duration time_left) const;
  CipherOutcome judge(int job, const v1::CipherAnswer& answer) const;

 private:
  std::vector<CipherJob> jobs_;
  const WordList* words_;
  std::string hash_;
};

}  // namespace ghost::sim
