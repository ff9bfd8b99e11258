#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

/// Sends its third argument, or else close_notify. It fails unless close_notify comes back.
constexpr const char* strict_client = R"(
import socket, ssl, sys
context = ssl.create_default_context(cafile=sys.argv[2])
context.verify_flags |= ssl.VERIFY_X509_STRICT
context.options &= ~getattr(ssl, "OP_IGNORE_UNEXPECTED_EOF", 0)
link = context.wrap_socket(socket.create_connection(sys.argv[1].split(":")),
                           server_hostname="club.example", suppress_ragged_eofs=False)
if sys.argv[3]:
    link.sendall(sys.argv[3].encode())
    print(b"".join(iter(link.recv, b"")))
else:
    link.unwrap()
)";

struct TlsFixture {
  std::string shell(const std::string& script) const {
    const ProgramResult outcome = run({"sh", "-ec", "cd \"$0\"\n" + script, folder.path()});
    BOOST_REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return outcome.out;
  }
  void follow_the_manual() const {
    const std::string page = read_file(source_file("docs/hosting.md"));
    const std::size_t start = page.find("openssl req");
    shell(page.substr(start, page.find("\n\n", start) - start));
  }
  Words server() const {
    return command("ghost-sim serve --listen 127.0.0.1:0 --entrants 2 --matches 2 --move-time 1m",
                   {"--words", write_short_list(folder), "--db", folder.path("club.db"),
                    "--tls-cert", folder.path("cert.pem"), "--tls-key", folder.path("key.pem")});
  }

  TempFolder folder;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(tls, TlsFixture)

BOOST_AUTO_TEST_CASE(the_manual_makes_a_certificate_for_a_server_and_not_for_an_authority) {
  follow_the_manual();
  const std::string text = shell("openssl x509 -in cert.pem -noout -text");
  BOOST_TEST((contains(text, "CA:FALSE") && !contains(text, "CA:TRUE")), text);
  shell("openssl verify -x509_strict -purpose sslserver -CAfile cert.pem cert.pem");
}

BOOST_AUTO_TEST_CASE(the_server_sends_close_notify_whichever_side_closes_first) {
  follow_the_manual();
  Process host{server()};
  const std::string address = host.await_log("listening on ");
  const auto client = [&](const char* message) {
    return run({"python3", "-c", strict_client, address, folder.path("cert.pem"), message});
  };
  const ProgramResult refused = client("\x01?");
  BOOST_TEST((refused.status == 0 && refused.out != "b''\n"), refused.err);
  const ProgramResult leaving = client("");
  BOOST_TEST(leaving.status == 0, leaving.err);
}

BOOST_AUTO_TEST_CASE(any_certificate_of_the_chain_can_be_trusted_but_no_other) {
  shell(R"(new='openssl req -x509 -newkey ed25519 -nodes'
    $new -subj /CN=root -keyout root.key -out root
    $new -subj /CN=middle -keyout middle.key -out middle -CA root -CAkey root.key
    leaf="$new -subj /CN=leaf -CA middle -CAkey middle.key -addext basicConstraints=CA:FALSE"
    $leaf -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out leaf
    $leaf -addext subjectAltName=IP:127.0.0.1 -keyout sibling.key -out sibling
    cat leaf middle > cert.pem)");
  Process host{server()};
  const std::string address = host.await_log("listening on ");
  const auto bot_trusting = [&](const std::string& name) {
    return command("ghost-bot play --once --strategy random --name " + name,
                   {"--server", address, "--tls-ca", folder.path(name)});
  };
  BOOST_TEST(contains(run(bot_trusting("sibling")).err, "does not verify"));
  Process first{bot_trusting("leaf")};
  Process second{bot_trusting("middle")};
  BOOST_REQUIRE(first.finish().status == 0);
  BOOST_TEST(second.finish().status == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
