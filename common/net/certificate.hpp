// The certificate that a server makes for itself, and the fingerprint by which a bot knows it.
#pragma once

#include <string>

struct x509_st;  // NOLINT(readability-identifier-naming): OpenSSL's

namespace ghost::net {

/// The paths of two PEM files.
struct Credentials {
  std::string certificate;
  std::string private_key;
};

/// STEM.crt and STEM.key. They are made if they are not there. Throws InputError.
Credentials own_credentials(const std::string& stem);
/// Whether `own_credentials` made it. It names no host, as a server may have many names.
bool is_self_made(x509_st* certificate);

/// The SHA-256 hash of a certificate, in hexadecimal.
std::string fingerprint_of(const x509_st* certificate);
/// Of the first in a PEM file. Throws InputError.
std::string fingerprint_of(const std::string& path);

}  // namespace ghost::net
