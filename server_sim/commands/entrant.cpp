// ghost-sim entrant: changes how an entrant is shown.
#include "common/store/database.hpp"
#include "common/text/unicode.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/launch/bot_spec.hpp"

namespace ghost::sim {
namespace {

/// For every name that has logged in or was absent, also for those that have no label yet.
Labels all_labels(const Database& database) {
  Labels labels = database.labels();
  for (const Entrant& entrant : database.plan().entrants)
    labels.emplace(entrant.login_name(), Label{entrant.login_name()});
  database.for_each_incident([&](const Incident& incident) {
    if (incident.kind == Incident::Kind::absent)
      labels.emplace(incident.name, Label{incident.name});
  });
  return labels;
}

class EntrantCommand final : public cli::Command {
 public:
  cli::About about() const override {
    return {"entrant",
            "DB rename OLD NEW | hide NAME | show NAME",
            "rename or hide an entrant",
            "Changes how all versions of an entrant are shown, also while the ladder runs. It "
            "keeps its matches and "
            "its rating, and can still log in under its old name. A hidden entrant plays on, but "
            "no page has its name.",
            {"ghost-sim entrant club.db rename ann annie", "ghost-sim entrant club.db hide bob"}};
  }

  void declare(cli::Options& options) override {
    options.positional("DB", path_, "the file of a ladder or a tournament");
    options.positional("ACTION", action_, "rename, hide or show");
    options.texts("name", "NAME...", names_, "its name, and for rename the new one").positional =
        true;
  }

  cli::ExitStatus run(const cli::Context& context) override {
    const bool is_known = action_ == "rename" || action_ == "hide" || action_ == "show";
    if (!is_known || names_.size() != (action_ == "rename" ? 2 : 1)) {
      throw InputError{fmt::format("give {}", about().arguments)};
    }
    Database database{path_, Sqlite::Access::write};
    if (database.is_blank()) throw InputError{path_, "holds no tournament yet"};
    const Labels labels = all_labels(database);
    const auto found = std::ranges::find_if(
        labels, [&](const auto& entry) { return entry.second.name == names_[0]; });
    if (found == labels.end()) {
      throw InputError{path_,
                       fmt::format("has no entrant named {}; give the name without a version",
                                   quote(names_[0]))};
    }
    Label label = found->second;
    if (action_ == "rename") {
      label.name = free_name(labels, found->first);
    } else {
      label.is_hidden = action_ == "hide";
    }
    database.migrate();
    database.set_label(found->first, label);
    context.log.info("{} is {}", names_[0], label.is_hidden ? "hidden" : "shown as " + label.name);
    return cli::ExitStatus::done;
  }

 private:
  std::string free_name(const Labels& labels, const std::string& own_login) const {
    const std::string form = visible_form(checked_name(names_[1]));
    for (const auto& [login, label] : labels) {
      if (login == own_login || (visible_form(login) != form && visible_form(label.name) != form))
        continue;
      throw InputError{path_, fmt::format("the name {} is taken", quote(names_[1]))};
    }
    return names_[1];
  }

  std::string path_;
  std::string action_;
  std::vector<std::string> names_;
};

}  // namespace

std::unique_ptr<cli::Command> entrant_command() {
  return std::make_unique<EntrantCommand>();
}

}  // namespace ghost::sim
