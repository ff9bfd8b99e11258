// Turns an HTTP connection into a WebSocket, which is a Link of a SocketHandler.
#pragma once

#include <memory>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "common/http/server.hpp"
#include "common/http/socket_handler.hpp"

namespace ghost::http {

using Request = boost::beast::http::request<boost::beast::http::empty_body>;

bool asks_for_websocket(const Request& request);
/// A browser lets any site open a WebSocket to us, and only tells us which site that is.
bool is_from_other_origin(const Request& request);

/// Answers the handshake. The result expires when the connection is gone.
std::weak_ptr<net::Link> open_websocket(boost::asio::ip::tcp::socket socket, const Request& request,
                                        std::string_view path, SocketHandler& handler,
                                        const HttpLimits& limits);

}  // namespace ghost::http
