#include "common/net/tls.hpp"

#include <boost/asio/ssl/context.hpp>

#include "engine/text/text_file.hpp"

namespace ghost::net {
namespace {

namespace ssl = boost::asio::ssl;

Tls make_context(ssl::context::method method) {
  auto context = std::make_shared<ssl::context>(method);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  SSL_CTX_set_options(context->native_handle(), SSL_OP_NO_RENEGOTIATION);
  return context;
}

void load_pem(const std::string& path, std::string_view what, const auto& use) {
  const std::string pem = read_file(path);
  try {
    use(boost::asio::buffer(pem));
  } catch (const boost::system::system_error& error) {
    throw InputError{path,
                     "is not " + std::string{what} + " in PEM form: " + error.code().message()};
  }
}

}  // namespace

Tls server_tls(const std::string& certificate_chain, const std::string& private_key) {
  Tls tls = make_context(ssl::context::tls_server);
  load_pem(certificate_chain, "a certificate", [&](auto pem) { tls->use_certificate_chain(pem); });
  load_pem(private_key, "the certificate's private key",
           [&](auto pem) { tls->use_private_key(pem, ssl::context::pem); });
  if (SSL_CTX_check_private_key(tls->native_handle()) != 1) {
    throw InputError{private_key, "is not the key of " + certificate_chain};
  }
  return tls;
}

Tls client_tls(const std::string& authorities) {
  Tls tls = make_context(ssl::context::tls_client);
  tls->set_verify_mode(ssl::verify_peer);
  if (authorities.empty()) {
    tls->set_default_verify_paths();
  } else {
    load_pem(authorities, "a certificate", [&](auto pem) { tls->add_certificate_authority(pem); });
    // Otherwise OpenSSL trusts only a chain that ends in a self-signed certificate.
    X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(tls->native_handle()),
                                X509_V_FLAG_PARTIAL_CHAIN);
  }
  return tls;
}

}  // namespace ghost::net
