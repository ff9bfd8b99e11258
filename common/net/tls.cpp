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

/// Replaces OpenSSL's own finding, and returns whether the handshake may go on.
bool settle(X509_STORE_CTX* chain, int error) {
  X509_STORE_CTX_set_error(chain, error);
  return error == X509_V_OK;
}

}  // namespace

Tls server_tls(const Credentials& credentials) {
  const auto& [certificate_chain, private_key] = credentials;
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
    tls->set_verify_callback([](bool is_valid, ssl::verify_context& check) {
      X509_STORE_CTX* const chain = check.native_handle();
      const int error = X509_STORE_CTX_get_error(chain);
      const bool is_for_other_host =
          error == X509_V_ERR_HOSTNAME_MISMATCH || error == X509_V_ERR_IP_ADDRESS_MISMATCH;
      return is_valid || (is_for_other_host && is_self_made(X509_STORE_CTX_get0_cert(chain)) &&
                          settle(chain, X509_V_OK));
    });
  }
  return tls;
}

Tls pinned_tls(const std::string& fingerprint) {
  Tls tls = make_context(ssl::context::tls_client);
  tls->set_verify_mode(ssl::verify_peer);
  // With no authority to trust, every chain has an error, so this always decides.
  tls->set_verify_callback([fingerprint](bool /*is_valid*/, ssl::verify_context& check) {
    X509_STORE_CTX* const chain = check.native_handle();
    const bool is_same = fingerprint_of(X509_STORE_CTX_get0_cert(chain)) == fingerprint;
    return settle(chain, is_same ? X509_V_OK : X509_V_ERR_APPLICATION_VERIFICATION);
  });
  return tls;
}

}  // namespace ghost::net
