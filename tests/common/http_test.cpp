#include <ctime>
#include <future>
#include <latch>
#include <limits>

#include <boost/test/unit_test.hpp>

#include "common/http/metrics.hpp"
#include "common/http/server.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/http_client.hpp"

namespace ghost::http {
namespace {

using namespace std::chrono_literals;
using test::contains;
using test::http_get;
using test::HttpClient;

std::optional<Resource> greet(std::string_view path) {
  if (path == "/broken") throw std::runtime_error{"a secret"};
  if (path != "/") return std::nullopt;
  return Resource{"text/plain", "boo"};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(http_server)

BOOST_AUTO_TEST_CASE(it_answers_get_and_head) {
  const HttpServer server{"127.0.0.1", 0, greet};
  BOOST_TEST(server.url() == "http://127.0.0.1:" + std::to_string(server.port()) + "/");
  BOOST_TEST(http_get(server.port(), "/?x=1") == "boo");
  const std::string head = HttpClient{server.port()}.exchange("HEAD / HTTP/1.1\r\n\r\n");
  BOOST_TEST(head.ends_with("Content-Length: 3\r\n\r\n"));
}

BOOST_AUTO_TEST_CASE(a_whole_url_is_taken_for_its_path) {
  const HttpServer server{"127.0.0.1", 0, greet};
  for (const char* url :
       {"http://club.example/", "HTTP://club.example:80", "https://[::1]?to=/x"}) {
    BOOST_TEST(http_get(server.port(), url) == "boo");
  }
  for (const char* url : {"http://club.example/other", "/http://club.example/"}) {
    BOOST_TEST(contains(http_get(server.port(), url), " 404 "));
  }
}

BOOST_AUTO_TEST_CASE(a_response_has_its_date) {
  const HttpServer server{"127.0.0.1", 0, greet};
  const std::string head = HttpClient{server.port()}.exchange("HEAD / HTTP/1.0\r\n\r\n");
  const std::string date = head.substr(head.find("\r\nDate: ") + 8, 31);
  std::tm parts{};
  BOOST_TEST((strptime(date.c_str(), "%a, %d %b %Y %T GMT", &parts) == &date[29]), date);
}

BOOST_AUTO_TEST_CASE(each_bad_request_gets_its_status) {
  const HttpServer server{"127.0.0.1", 0, greet, {.request_bytes = 100}};
  const auto reply_to = [&](auto request) { return HttpClient{server.port()}.exchange(request); };
  BOOST_TEST(http_get(server.port(), "/other") == "HTTP/1.1 404 Not Found");
  BOOST_TEST(http_get(server.port(), "/broken") == "HTTP/1.1 500 Internal Server Error");
  BOOST_TEST(contains(http_get(server.port(), '/' + std::string(200, 'a')), " 431 "));
  BOOST_TEST(contains(reply_to("DELETE / HTTP/1.1\r\n\r\n"), " 405 "));
  BOOST_TEST(contains(reply_to("\x16\x03 hello\r\n\r\n"), " 400 "));
}

BOOST_AUTO_TEST_CASE(idle_clients_make_way_for_others) {
  const HttpServer server{"127.0.0.1", 0, greet, {.connections = 2, .time = 1h}};
  const HttpClient oldest{server.port()};
  const HttpClient newer{server.port()};
  BOOST_TEST(http_get(server.port(), "/") == "boo");
  BOOST_TEST(oldest.exchange("").empty());
  BOOST_TEST(newer.exchange("GET / HTTP/1.0\r\n\r\n").ends_with("boo"));
}

BOOST_AUTO_TEST_CASE(a_client_that_stalls_is_dropped) {
  const HttpServer server{"127.0.0.1", 0, greet, {.time = 1ms}};
  BOOST_TEST(HttpClient{server.port()}.exchange("GET / HT").empty());
}

BOOST_AUTO_TEST_CASE(slow_work_holds_up_no_other_request_and_stops_with_the_server) {
  std::latch has_started{1};
  const auto work = [&](std::string_view query, const std::stop_token& stop) {
    if (query == "broken") throw std::runtime_error{"a secret"};
    if (query == "endless") {
      std::latch is_stopped{1};
      const std::stop_callback on_stop{stop, [&] { is_stopped.count_down(); }};
      has_started.count_down();
      is_stopped.wait();
    }
    return Resource{"text/plain", "got " + std::string{query}};
  };
  const auto handler = [&](std::string_view path) {
    return path == "/slow" ? Answer{work} : greet(path);
  };
  std::optional<HttpServer> server{std::in_place, "127.0.0.1", 0, handler, HttpLimits{.time = 1h}};
  const std::uint16_t port = server->port();
  auto endless = std::async(std::launch::async, [port] { return http_get(port, "/slow?endless"); });
  has_started.wait();
  BOOST_TEST(http_get(port, "/") == "boo");
  BOOST_TEST(http_get(port, "/slow?a=1") == "got a=1");
  BOOST_TEST(http_get(port, "/slow") == "got ");
  BOOST_TEST(contains(http_get(port, "/slow?broken"), " 500 "));
  server.reset();
  BOOST_TEST(endless.get().empty());
}

BOOST_AUTO_TEST_CASE(a_port_in_use_is_named) {
  const HttpServer first{"127.0.0.1", 0, greet};
  BOOST_CHECK_EXCEPTION(HttpServer("127.0.0.1", first.port(), greet), std::runtime_error,
                        [](const auto& error) { return contains(error.what(), "already in use"); });
}

BOOST_AUTO_TEST_CASE(metrics_keep_a_name_inside_its_label) {
  Metrics metrics;
  metrics.gauge("up", "Up.").sample(0.25);
  metrics.counter("wins_total", "Wins.").sample(123456789012, {{"bot", "a\"}\\\n"}, {"seat", "1"}});
  BOOST_TEST(metrics.resource().body == R"(# HELP up Up.
# TYPE up gauge
up 0.25
# HELP wins_total Wins.
# TYPE wins_total counter
wins_total{bot="a\"}\\\n",seat="1"} 123456789012
)");
}

BOOST_AUTO_TEST_CASE(metrics_spell_special_values_as_prometheus_does) {
  using Limits = std::numeric_limits<double>;
  Metrics metrics;
  metrics.gauge("x", "X.").sample(-Limits::quiet_NaN());
  metrics.sample(Limits::infinity()).sample(-Limits::infinity());
  BOOST_TEST(metrics.resource().body.ends_with("\nx NaN\nx +Inf\nx -Inf\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::http
