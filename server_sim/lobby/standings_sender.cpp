#include "server_sim/lobby/standings_sender.hpp"

#include <algorithm>
#include <tuple>

#include "proto/ghost.pb.h"

namespace ghost::sim {

StandingsSender::StandingsSender(std::span<const proto::Standing> field)
    : shared_{.field_size = static_cast<std::uint32_t>(field.size())} {
  shared_.leaders.resize(std::min(field.size(), proto::max_leaders));
  const auto order = [](const proto::Standing& row) { return std::tie(row.rank, row.name); };
  std::ranges::partial_sort_copy(field, shared_.leaders, {}, order, order);
}

void StandingsSender::send(const Client& client, const proto::Standing& own) const {
  if (client.channel == nullptr || !client.features.contains(v1::FEATURE_STANDINGS)) return;
  v1::ServerMessage message;
  proto::write({own, shared_.field_size, shared_.leaders}, *message.mutable_standings());
  client.channel->send(message);
}

}  // namespace ghost::sim
