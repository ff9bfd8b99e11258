// ghost-sim backup: a whole, consistent copy of a results file.
#include "common/store/database.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/merge/merge.hpp"

namespace ghost::sim {
namespace {

class BackupCommand final : public cli::Command {
 public:
  cli::About about() const override {
    return {"backup",
            "DB OUT",
            "copy a results file, also while it is being written",
            "Writes all that DB holds at one moment into the new file OUT, which may be on a "
            "network file system.",
            {"ghost-sim backup club.db club-monday.db"}};
  }

  void declare(cli::Options& options) override {
    options.positional("DB", source_, "the file of a tournament, a ladder or a record");
    options.positional("OUT", copy_, "the file to make; it must not exist");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    if (source_.empty() || copy_.empty())
      throw InputError{"give two files, as in 'ghost-sim backup club.db copy.db'"};
    const Database database{source_, Sqlite::Access::read};
    if (database.is_blank()) throw InputError{source_, "holds no tournament yet"};
    make_database(copy_, [&](const std::string& partial) { database.back_up(partial); });
    context.log.info("copied {} to {}", source_, copy_);
    return cli::ExitStatus::done;
  }

 private:
  std::string source_;
  std::string copy_;
};

}  // namespace

std::unique_ptr<cli::Command> backup_command() {
  return std::make_unique<BackupCommand>();
}

}  // namespace ghost::sim
