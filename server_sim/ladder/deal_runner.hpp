// Decides when a ladder's bots start deals, and takes each deal through its matches.
#pragma once

#include <map>

#include "server_sim/ladder/deal_rate_limiter.hpp"
#include "server_sim/ladder/ladder_results.hpp"
#include "server_sim/ladder/opponent_picker.hpp"
#include "server_sim/ladder/settings.hpp"

namespace ghost::sim {

/// Each bot *leads* one deal at a time, and may be picked as an opponent for a few more. A deal is
/// always played to its end, so a bot gains nothing by leaving in the middle.
///
/// A deal goes at the pace of its slowest bot. So a leader picks no opponent that is much slower
/// than itself, and meets those in the deals that they lead. Such a deal takes none of its places.
class DealRunner {
 public:
  DealRunner(const LadderSettings& settings, LadderResults& results, OpponentPicker& picker,
             MatchRunner& matches);

  /// The client is ready, and takes new deals from now on. A house bot takes any number.
  void on_available(Client& client, bool is_house_bot, Time now);
  /// The client takes no new deal. It must stay valid while it has some in hand.
  void on_unavailable(const Client& client);
  /// No deal starts after this.
  void wind_down() { is_winding_down_ = true; }

  void start_deals(Time now);
  Time next_wake() const { return is_winding_down_ ? net::never : next_try_; }
  /// The match is over, but its bots hear of that only once it is stored.
  void on_played(const MatchRecord& match);
  /// Goes on with the match's deal. If that is over, returns its bots.
  std::vector<Client*> on_stored(const MatchRecord& match, Time now);
  bool is_idle() const { return deals_.empty(); }

 private:
  struct Player {
    Client* client = nullptr;
    bool is_house_bot = false;
    bool has_just_arrived = true;
    Time last_led;
    // Of its deals in hand, as last counted.
    std::uint32_t slow_deals = 0;
    int led = 0;
    bool leads_at_own_pace = false;
  };

  struct Deal {
    BotId leader{};
    std::vector<Client*> table;
    Time start;
    /// Those that were there as the last match ended, and have not lost their link since.
    std::vector<Client*> to_tell;
  };

  static bool has_room(const Player& player);
  Duration pace_of(const Client& client) const;
  bool is_much_slower(const Client& other, const Client& own) const;
  bool is_slow_for(const Deal& deal, const Client& client) const;
  void count_deals();
  void count(const Deal& deal);
  std::vector<OpponentPicker::Candidate> candidates_for(const Player& leader, Time now) const;
  bool is_settled(BotId bot) const;
  std::vector<BotId> leaders_by_need(Time now) const;
  bool start_deal(Player& leader, Time now);
  void start_match(std::uint64_t number, Time now);

  const LadderSettings* settings_;
  LadderResults* results_;
  OpponentPicker* picker_;
  MatchRunner* matches_;
  std::size_t seats_;
  DealRateLimiter rate_limiter_;
  std::map<BotId, Player> available_;
  std::map<std::uint64_t, Deal> deals_;
  /// A bot that takes only so many matches may have all of them in slow deals. That is allowed for
  /// one bot at a time, and for a small share of the time.
  bool is_one_held_up_ = false;
  Time next_hold_up_;
  Time next_try_ = net::never;
  bool is_winding_down_ = false;
};

}  // namespace ghost::sim
