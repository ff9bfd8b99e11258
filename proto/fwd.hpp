// Forward declarations of the protocol's messages, so that headers need not include protobuf.
#pragma once

namespace google::protobuf {
class MessageLite;
}

namespace ghost::v1 {
enum Feature : int;
class CipherAnswer;
class DictionaryChunk;
class Hello;
class Reply;
class ServerMessage;
class Standings;
class TournamentStart;
}  // namespace ghost::v1

namespace ghost::proto {
using Message = google::protobuf::MessageLite;
}
