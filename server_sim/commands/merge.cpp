// ghost-sim merge: one tournament from the files of its shards.
#include "server_sim/merge/merge.hpp"

#include <boost/json/value.hpp>

#include "common/process/stop_signal.hpp"
#include "common/text/json_text.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/results/summary.hpp"

namespace ghost::sim {
namespace {

std::string progress_text(const StoredShard& stored) {
  std::string text = fmt::format("{} of {} matches", with_commas(stored.matches),
                                 with_commas(stored.planned_matches));
  if (stored.planned_jobs == 0) return text;
  return text + fmt::format(" and {} of {} cipher jobs", with_commas(stored.jobs),
                            with_commas(stored.planned_jobs));
}

void log_gaps(const ShardSet& shards, const std::string& merged, const cli::Log& log) {
  std::vector<std::string> missing;
  for (const Shard& shard : shards.missing()) missing.push_back(shard.text());
  if (missing.size() == 1) log.error("shard {} is missing", missing.front());
  if (missing.size() > 1) log.error("shards {} are missing", fmt::join(missing, ", "));
  for (const StoredShard& stored : shards.unfinished()) {
    log.error("shard {} is unfinished: {} has {}", stored.shard.text(), stored.path,
              progress_text(stored));
  }
  log.info(
      "run those shards with --resume, and merge again into a new file; or finish the tournament "
      "here, with its options and --db {} --resume",
      merged);
}

boost::json::object shards_json(const ShardSet& shards) {
  boost::json::array missing;
  for (const Shard& shard : shards.missing()) missing.emplace_back(shard.number);
  boost::json::array unfinished;
  for (const StoredShard& stored : shards.unfinished())
    unfinished.emplace_back(stored.shard.number);
  boost::json::array broken;
  for (const StoredShard& stored : shards.broken()) broken.emplace_back(stored.shard.number);
  return {{"count", shards.count()},
          {"missing", missing},
          {"unfinished", unfinished},
          {"broken", broken}};
}

class MergeCommand final : public cli::Command {
 public:
  cli::About about() const override {
    return {"merge",
            "OUT IN... [options]",
            "join the shards of a tournament",
            "Joins the files of 'run --shard K/N' into a new file, and prints the standings. For "
            "bots that do not learn, they are those of the unsharded run. A repeated shard counts "
            "once. If shards are missing, unfinished or have a given-up bot, it names them, stores "
            "the rest and exits "
            "with status 1.",
            {"ghost-sim merge all.db shard-*.db", "ghost-sim merge all.db 1.db 2.db --json"}};
  }

  void declare(cli::Options& options) override {
    options.positional("OUT", output_, "the file to make; it must not exist");
    options.texts("in", "IN...", inputs_, "the shards' files, which are only read").positional =
        true;
  }

  cli::ExitStatus run(const cli::Context& context) override {
    if (output_.empty() || inputs_.empty()) {
      throw InputError{"give a new file and the shards, as in 'ghost-sim merge all.db shard-*.db'"};
    }
    require_new_database(output_);  // before the shards are read, which may take long
    const ShardSet shards{inputs_, context.log};
    process::stop_on_signals();
    const Tally tally = merge_shards(shards, output_);
    print(tally, shards, context.json);
    std::fflush(stdout);
    const std::vector<StoredShard> broken = shards.broken();
    for (const StoredShard& stored : broken) {
      context.log.error(
          "{} was given up in shard {}; play that shard again into a new file, and merge again",
          quote(stored.given_up.front()), stored.shard.text());
    }
    if (!tally.is_complete()) log_gaps(shards, output_, context.log);
    return tally.is_complete() && broken.empty() ? cli::ExitStatus::done : cli::ExitStatus::failed;
  }

 private:
  void print(const Tally& tally, const ShardSet& shards, bool json) const {
    if (!json) return fmt::print("{}", summary_text(tally));
    boost::json::object summary = summary_json(tally);
    summary["db"] = output_;
    summary["shards"] = shards_json(shards);
    fmt::print("{}\n", json_text(summary));
  }

  std::string output_;
  std::vector<std::string> inputs_;
};

}  // namespace

std::unique_ptr<cli::Command> merge_command() {
  return std::make_unique<MergeCommand>();
}

}  // namespace ghost::sim
