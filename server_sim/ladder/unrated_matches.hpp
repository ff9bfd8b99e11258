// The matches that people in a browser play against a ladder's house bots. None is stored or rated.
#pragma once

#include "server_sim/results/tally.hpp"
#include "server_sim/tournament/match_runner.hpp"

namespace ghost::sim {

class UnratedMatches {
 public:
  UnratedMatches(const Tally& tally, MatchRunner& matches) : tally_{&tally}, matches_{&matches} {}

  /// The clients have their ids, and stay valid from now on.
  void add_person(Client& client) { people_.push_back({&client}); }
  void add_house_bot(Client& client);
  void remove_house_bot(const Client& client) { std::erase(house_bots_, &client); }
  /// The names of the house bots that a person may choose.
  std::vector<std::string> opponents() const;

  /// Starts a match for each person who asks for one, if its house bots are there.
  void start_matches(Time now);

 private:
  struct Person {
    Client* client;
    std::uint64_t matches = 0;
  };

  /// Empty if a bot is missing.
  std::vector<BotId> table_for(const Person& person) const;

  const Tally* tally_;
  MatchRunner* matches_;
  std::vector<Person> people_;
  std::vector<const Client*> house_bots_;
  std::uint64_t next_number_ = max_matches;  // so that no bot has two matches with one id
};

}  // namespace ghost::sim
