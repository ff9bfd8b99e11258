// What a strategy works out from its dictionary once a tournament, away from the playing thread.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>

#include "engine/lazy.hpp"
#include "engine/strategy/strategy.hpp"

namespace ghost {

template <class Result>
class Preparation {
 public:
  /// `make` owns all that it uses.
  void start(std::function<Result()> make) {
    job_ = std::make_shared<Job>();
    job_->make = std::move(make);
    study_ = std::make_unique<JobStudy>(job_);
  }

  bool is_started() const { return job_ != nullptr; }

  /// The study that does the work, once after each `start`.
  std::unique_ptr<Study> take_study() { return std::move(study_); }

  /// Does the work here if the study has not.
  const Result& result() const {
    if (!job_) throw std::logic_error{"a strategy joined a match outside a tournament"};
    return job_->result.get(job_->make);
  }

 private:
  struct Job {
    std::function<Result()> make;
    Lazy<Result> result;
  };

  class JobStudy final : public Study {
   public:
    explicit JobStudy(std::shared_ptr<const Job> job) : job_{std::move(job)} {}
    void work() override { job_->result.get(job_->make); }
    void conclude() override {}

   private:
    std::shared_ptr<const Job> job_;
  };

  std::shared_ptr<Job> job_;
  std::unique_ptr<Study> study_;
};

}  // namespace ghost
