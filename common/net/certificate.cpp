#include "common/net/certificate.hpp"

#include <filesystem>
#include <memory>

#include <fmt/format.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "common/net/address.hpp"
#include "common/net/crypto.hpp"
#include "common/text/output_file.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::net {
namespace {

using Certificate = std::unique_ptr<X509, void (*)(X509*)>;
using PrivateKey = std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)>;
using MemoryStream = std::unique_ptr<BIO, void (*)(BIO*)>;

constexpr std::string_view self_made_subject = "ghost-sim";

void require_openssl(bool succeeded) {
  if (!succeeded) throw std::runtime_error{"OpenSSL cannot make a certificate"};
}

Certificate self_signed(EVP_PKEY* key) {
  Certificate made{X509_new(), X509_free};
  X509* const raw = made.get();
  X509_set_version(raw, X509_VERSION_3);
  ASN1_INTEGER_set_uint64(X509_get_serialNumber(raw), random_seed() >> 1);
  // Invitations hold its fingerprint, so it must outlast them.
  X509_time_adj_ex(X509_getm_notBefore(raw), -1, 0, nullptr);
  X509_time_adj_ex(X509_getm_notAfter(raw), 20 * 365, 0, nullptr);
  X509_NAME_add_entry_by_txt(X509_get_subject_name(raw), "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>(self_made_subject.data()),
                             self_made_subject.size(), -1, 0);
  X509_set_issuer_name(raw, X509_get_subject_name(raw));
  X509_set_pubkey(raw, key);
  const std::string names = "DNS:localhost,IP:127.0.0.1,IP:::1,IP:" + own_network_address();
  for (const auto& [kind, value] : {std::pair{NID_basic_constraints, "critical,CA:FALSE"},
                                    {NID_ext_key_usage, "serverAuth"},
                                    {NID_subject_alt_name, names.c_str()}}) {
    X509_EXTENSION* const extension = X509V3_EXT_conf_nid(nullptr, nullptr, kind, value);
    require_openssl(extension != nullptr && X509_add_ext(raw, extension, -1) == 1);
    X509_EXTENSION_free(extension);
  }
  require_openssl(X509_sign(raw, key, EVP_sha256()) > 0);
  return made;
}

std::string as_pem(const auto& write) {
  const MemoryStream stream{BIO_new(BIO_s_mem()), BIO_vfree};
  require_openssl(write(stream.get()) == 1);
  std::string text(BIO_ctrl_pending(stream.get()), '\0');
  BIO_read(stream.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

}  // namespace

Credentials own_credentials(const std::string& stem) try {
  Credentials files{stem + ".crt", stem + ".key"};
  if (std::filesystem::exists(files.certificate)) return files;
  const PrivateKey key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
  require_openssl(key != nullptr);
  replace_file(files.private_key, as_pem([&](BIO* out) {
                 return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr,
                                                 nullptr);
               }),
               Readers::owner);
  replace_file(files.certificate, as_pem([&](BIO* out) {
                 return PEM_write_bio_X509(out, self_signed(key.get()).get());
               }));
  return files;
} catch (const std::system_error& error) {
  throw InputError{fmt::format(
      "the server has nowhere to keep its certificate: {}; give --tls-cert and --tls-key",
      error.what())};
}

bool is_self_made(X509* certificate) {
  std::string subject(self_made_subject.size() + 2, '\0');
  X509_NAME_get_text_by_NID(X509_get_subject_name(certificate), NID_commonName, subject.data(),
                            static_cast<int>(subject.size()));
  return subject.substr(0, subject.find('\0')) == self_made_subject &&
         X509_self_signed(certificate, 1) == 1;
}

std::string fingerprint_of(const X509* certificate) {
  std::string hash(sha256_bytes, '\0');
  X509_digest(certificate, EVP_sha256(), reinterpret_cast<unsigned char*>(hash.data()), nullptr);
  return to_hex(hash);
}

std::string fingerprint_of(const std::string& path) {
  const std::string pem = read_file(path);
  const MemoryStream stream{BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_vfree};
  const Certificate first{PEM_read_bio_X509(stream.get(), nullptr, nullptr, nullptr), X509_free};
  if (!first) throw InputError{path, "is not a certificate in PEM form"};
  return fingerprint_of(first.get());
}

}  // namespace ghost::net
