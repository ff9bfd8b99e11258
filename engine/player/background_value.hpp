// A value that a strategy computes once per tournament, on a background thread.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>

#include "engine/player/strategy.hpp"

namespace ghost {

template <class Result>
class BackgroundValue {
 public:
  /// `make` owns all that it uses.
  void start(std::function<Result()> make) {
    job_ = std::make_shared<Job>();
    job_->make = std::move(make);
    task_ = std::make_unique<JobTask>(job_);
  }

  bool is_started() const { return job_ != nullptr; }

  /// The task that computes the value. Returned once after each `start`, and then null.
  std::unique_ptr<BackgroundTask> take_task() { return std::move(task_); }

  /// Computes the value on this thread if the task has not run.
  const Result& result() const {
    if (!job_) throw std::logic_error{"a strategy joined a match outside a tournament"};
    return job_->result.get(job_->make);
  }

 private:
  struct Job {
    std::function<Result()> make;
    Lazy<Result> result;
  };

  class JobTask final : public BackgroundTask {
   public:
    explicit JobTask(std::shared_ptr<const Job> job) : job_{std::move(job)} {}
    void work() override { job_->result.get(job_->make); }
    void conclude() override {}

   private:
    std::shared_ptr<const Job> job_;
  };

  std::shared_ptr<Job> job_;
  std::unique_ptr<BackgroundTask> task_;
};

}  // namespace ghost
