#!/usr/bin/python3
"""A small GHOST bot: copy it, and put your own ideas into `choose`.

It needs protobuf for Python (Debian's python3-protobuf), and beside it the module
ghost_pb2.py, which `protoc --python_out=. ghost.proto` makes. Then:

    GHOST_SERVER=127.0.0.1:4678 GHOST_NAME=me ./bot.py
"""

import bisect
import hashlib
import io
import os
import random
import socket
import sys
import time
from collections.abc import Iterator

import ghost_pb2 as pb

MAX_FRAME = 1 << 20
MAX_DICTIONARY = 32 << 20
SILENCE_LIMIT = 15
SHORTEST_WAIT = 0.05
LONGEST_WAIT = 10.0


def frame(message: pb.BotMessage) -> bytes:
    """The message behind its length as a varint."""
    body: bytes = message.SerializeToString()
    header, rest = bytearray(), len(body)
    while rest >= 0x80:
        header.append(rest & 0x7F | 0x80)
        rest >>= 7
    return bytes(header) + bytes([rest]) + body


def read_exactly(stream: io.BufferedIOBase, size: int) -> bytes:
    data = stream.read(size)
    if len(data) < size:
        raise ConnectionError("the server closed the connection")
    return data


def read_message(stream: io.BufferedIOBase) -> pb.ServerMessage:
    length = 0
    for shift in (0, 7, 14):
        byte = read_exactly(stream, 1)[0]
        length |= (byte & 0x7F) << shift
        if byte < 0x80 and length <= MAX_FRAME:
            message: pb.ServerMessage = pb.ServerMessage.FromString(read_exactly(stream, length))
            return message
        if byte < 0x80:
            break
    raise ConnectionError("a frame is over the limit")


class Player:
    """Plays one match, with any letter that leads toward a word."""

    def __init__(self, words: list[str], rules: pb.Rules, start: pb.MatchStart) -> None:
        self.words = words
        self.rules = rules
        self.seed = start.seed
        self.allowed = [word for word in start.allowed_words if len(word) >= rules.min_length]
        self.banned = set(start.banned_words)

    def first_word(self, start: str) -> str:
        """The first word of this match that starts so, or "" if there is none."""
        place = bisect.bisect_left(self.words, start)
        while place < len(self.words) and self.words[place] in self.banned:
            place += 1
        found = self.words[place:place + 1] + self.allowed
        return min((w for w in found if w.startswith(start) and w not in self.banned), default="")

    def hear(self, verdict: pb.RoundEnd) -> None:
        by_word = (pb.RoundEnd.REASON_COMPLETED_WORD, pb.RoundEnd.REASON_FAILED_CHALLENGE)
        if self.rules.no_repeats and verdict.reason in by_word:
            self.banned.add(verdict.word)

    def choose(self, request: pb.Request) -> pb.Reply:
        sequence = request.sequence
        word = self.first_word(sequence)
        if request.kind == pb.Request.KIND_WORD:
            return pb.Reply(id=request.id, action=pb.Reply.ACTION_WORD, text=word)
        if request.played_by and word in ("", sequence):
            return pb.Reply(id=request.id, action=pb.Reply.ACTION_CHALLENGE)
        letters = [
            letter
            for letter in "abcdefghijklmnopqrstuvwxyz"
            if self.first_word(sequence + letter) not in ("", sequence + letter)
        ]
        bluff = ["e"]
        # Seeded for each turn, so that a reconnection does not change the match.
        letter = random.Random(f"{self.seed} {request.round} {sequence}").choice(letters or bluff)
        return pb.Reply(id=request.id, action=pb.Reply.ACTION_LETTER, text=letter)


class Session:
    """Turns each of the server's messages into the bot's answers."""

    def __init__(self) -> None:
        self.start = pb.TournamentStart()
        self.text = bytearray()
        self.words: list[str] = []
        self.players: dict[int, Player] = {}
        self.replies = 0

    def answer(self, message: pb.ServerMessage) -> Iterator[pb.BotMessage]:
        kind = message.WhichOneof("body")
        if kind == "request":
            self.replies += 1
            player = self.players[message.request.match_id]
            yield pb.BotMessage(reply=player.choose(message.request))
        elif kind == "match_start":
            start = message.match_start
            self.players[start.match_id] = Player(self.words, self.start.rules, start)
        elif kind == "round_end":
            self.players[message.round_end.match_id].hear(message.round_end)
        elif kind == "match_end":
            del self.players[message.match_end.match_id]
        elif kind == "ping":
            yield pb.BotMessage(pong=pb.Pong(number=message.ping.number))
        elif kind == "tournament_start":
            if message.tournament_start.dictionary != self.start.dictionary:
                self.text.clear()
            self.start = message.tournament_start
            self.players.clear()
            yield self.prepare()
        elif kind == "dictionary_chunk":
            self.text += message.dictionary_chunk.data
            yield self.prepare()

    def prepare(self) -> pb.BotMessage:
        """Asks for more of the dictionary, or says that the bot is ready."""
        wanted = self.start.dictionary
        if len(self.text) < min(wanted.size, MAX_DICTIONARY):
            request = pb.DictionaryRequest(sha256=wanted.sha256, offset=len(self.text))
            return pb.BotMessage(dictionary_request=request)
        if hashlib.sha256(self.text).digest() != wanted.sha256:
            self.text.clear()
            raise ConnectionError("the dictionary does not match its hash")
        shortest = self.start.rules.min_length
        self.words = [word for word in self.text.decode().split() if len(word) >= shortest]
        return pb.BotMessage(ready=pb.Ready())


def play(server: str, hello: pb.Hello, session: Session) -> pb.Refusal:
    """Plays until the server refuses to go on."""
    host, _, port = server.rpartition(":")
    with socket.create_connection((host.strip("[]"), int(port)), SILENCE_LIMIT) as link:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link.sendall(frame(pb.BotMessage(hello=hello)))
        with link.makefile("rb") as stream:
            while not (message := read_message(stream)).HasField("refusal"):
                for answer in session.answer(message):
                    link.sendall(frame(answer))
    return message.refusal


def main() -> None:
    server = os.environ.get("GHOST_SERVER", "127.0.0.1:4678")
    hello = pb.Hello(
        version=1,
        name=os.environ.get("GHOST_NAME", "example"),
        token=os.environ.get("GHOST_TOKEN", ""),
        resume_key=os.urandom(16),
    )
    session = Session()
    backoff = SHORTEST_WAIT
    while True:
        replies_before, wait = session.replies, 0.0
        try:
            refusal = play(server, hello, session)
            if not refusal.retry:
                sys.exit(f"refused: {refusal.message!r}")
            wait = refusal.retry_after_ms / 1000
        except OSError as error:
            print(f"{server}: {error}; trying again", file=sys.stderr)
        # A clock may be running, so come back quickly to a server that was playing.
        was_playing = session.replies > replies_before
        backoff = SHORTEST_WAIT if was_playing else min(2 * backoff, LONGEST_WAIT)
        time.sleep(wait + random.uniform(backoff / 2, backoff))


if __name__ == "__main__":
    main()
