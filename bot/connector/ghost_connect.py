#!/usr/bin/env python3
"""Plays GHOST on a server through a program that reads a line and prints a line.

    python3 ghost_connect.py [--once] [--words FILE] COMMAND...

Set GHOST_INVITATION to the word that the host sent you, or set GHOST_SERVER, GHOST_NAME and
GHOST_TOKEN. It needs only Python 3.9.
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import hashlib
import os
import random
import re
import shlex
import shutil
import signal
import ssl
import struct
import sys
import tempfile
import time
import unicodedata
from pathlib import Path
from typing import Awaitable, Iterator, TypeVar, Union
from urllib.parse import quote, unquote, urlsplit

MAX_FRAME = 1 << 20
MAX_DICTIONARY = 128 << 20
MAX_BACKLOG = 20_000
SILENCE_LIMIT = 15.0
HANG_TIME = 2.0
VARIANTS = ["ghost", "superghost", "superduperghost", "xghost", "spook"]
REASONS = ["", "completed_word", "failed_challenge", "no_word", "late", "illegal", "disconnected",
           "broken_frame"]
CODE = set(".c .cc .class .cpp .cs .cxx .exe .go .h .hpp .hs .jar .java .js .kt .lua .mjs .php .pl "
           ".pm .py .r .rb .rs .sh .ts .zip".split())

# Numbers from ghost.proto: a bot's messages, a server's, a reply's actions, and features.
REPLY, HELLO, READY, DICTIONARY_REQUEST, PING, PONG, LEAVE, STRAY_LINE = 1, 2, 3, 4, 6, 7, 8, 10
REQUEST, ROUND_END, MATCH_START, MATCH_END, WELCOME = 1, 2, 3, 4, 5
REFUSAL, TOURNAMENT_START, TOURNAMENT_END, DICTIONARY_CHUNK, STANDINGS = 8, 9, 10, 11, 13
ILLEGAL, LETTER, CHALLENGE, WORD, SEQUENCE = range(5)
PRIVATE_DICTIONARY, ALPHABET_VARIANTS_AND_STANDINGS = [1], [5, 6, 7, 8, 9, 10]

Result = TypeVar("Result")


class Stop(Exception):
    """Trying again cannot help. An empty message means that nothing went wrong."""


class Retry(Exception):
    """The connection is given up, and made again after at least `wait` seconds."""

    def __init__(self, why: str, wait: float = 0.0) -> None:
        super().__init__(why)
        self.wait = wait


def log(text: str) -> None:
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:500])
    print(time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), shown, file=sys.stderr, flush=True)


async def within(seconds: float, job: Awaitable[Result]) -> Result:
    """Stands in for asyncio.wait_for, which can lose a cancellation before Python 3.12."""
    task = asyncio.ensure_future(job)
    try:
        await asyncio.wait([task], timeout=seconds)
    finally:
        is_unfinished = task.cancel()
    if is_unfinished:
        raise asyncio.TimeoutError
    return task.result()


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def encode(fields: dict[int, Union[int, str, bytes]]) -> bytes:
    """A protobuf message, from its fields by number."""
    message = b""
    for number, value in fields.items():
        if isinstance(value, int):
            message += varint(number << 3) + varint(value) if value else b""
        elif value:
            data = value.encode() if isinstance(value, str) else value
            message += varint(number << 3 | 2) + varint(len(data)) + data
    return message


def frame(kind: int, fields: dict[int, Union[int, str, bytes]]) -> bytes:
    body = encode(fields)
    message = varint(kind << 3 | 2) + varint(len(body)) + body
    return varint(len(message)) + message


def read_varint(data: bytes, at: int) -> tuple[int, int]:
    """The number that starts at `at`, and where it ends."""
    number = 0
    for count, byte in enumerate(data[at:at + 10]):
        number |= (byte & 127) << 7 * count
        if byte < 128:
            return number, at + count + 1
    raise Retry("the server sent a broken message")


class Message:
    """A protobuf message that was received."""

    def __init__(self, data: bytes) -> None:
        self.fields: dict[int, list[Union[int, bytes]]] = {}
        at = 0
        while at < len(data):
            tag, at = read_varint(data, at)
            value: Union[int, bytes]
            if tag & 7 in (0, 2):
                number, at = read_varint(data, at)
                value = number
                if tag & 7:
                    value, at = data[at:at + number], at + number
            else:
                size = {1: 8, 5: 4}.get(tag & 7, len(data))
                value, at = int.from_bytes(data[at:at + size], "little"), at + size
            if at > len(data):
                raise Retry("the server sent a broken message")
            self.fields.setdefault(tag >> 3, []).append(value)

    def numbers(self, field: int) -> list[int]:
        found = []
        for value in self.fields.get(field, []):
            at = 0
            if isinstance(value, int):
                found.append(value)
            while isinstance(value, bytes) and at < len(value):
                number, at = read_varint(value, at)
                found.append(number)
        return found

    def number(self, field: int) -> int:
        return ([0] + self.numbers(field))[-1]

    def real(self, field: int) -> float:
        return float(struct.unpack("<d", (self.number(field) % 2**64).to_bytes(8, "little"))[0])

    def blobs(self, field: int) -> list[bytes]:
        return [value for value in self.fields.get(field, []) if isinstance(value, bytes)]

    def blob(self, field: int) -> bytes:
        return ([b""] + self.blobs(field))[-1]

    def texts(self, field: int) -> list[str]:
        return [blob.decode(errors="replace") for blob in self.blobs(field)]

    def text(self, field: int) -> str:
        return self.blob(field).decode(errors="replace")


class Game:
    """A tournament's rules and words."""

    def __init__(self, start: Message) -> None:
        rules = Message(start.blob(1))
        self.players, self.lives = rules.number(1), rules.number(2)
        self.min_length, self.no_repeats = rules.number(4), bool(rules.number(7))
        self.alphabet = rules.text(9) or "abcdefghijklmnopqrstuvwxyz"
        if not 2 <= self.players <= 64 or rules.number(8) >= len(VARIANTS):
            raise Stop("the server's game is not one that this connector knows")
        self.variant = VARIANTS[rules.number(8)]
        self.dictionary = Message(start.blob(2)) if start.blobs(2) else None
        self.move_ms = start.number(3) // 1000
        self.start_line = (
            f"start - variant={self.variant} alphabet={''.join(self.alphabet.split())} "
            f"players={self.players} lives={self.lives} rounds={rules.number(3)} "
            f"min_length={self.min_length} opening={rules.number(5)} "
            f"completion={'automatic' if rules.number(6) else 'called'} "
            f"dictionary={'open' if self.dictionary else 'private'} "
            f"no_repeats={str(self.no_repeats).lower()} time_ms={self.move_ms}")
        self.identity = (self.start_line, start.blob(2))
        self.words: set[str] = set()

    def letters(self, text: str) -> str:
        """What the server sent as letters, so that it can break no line."""
        return "".join(c for c in text[:64] if c in self.alphabet and not c.isspace())

    def spell(self, text: str) -> str:
        """What a program or a file has, in lower case and without foreign accents."""
        if "ı" in self.alphabet:
            text = unicodedata.normalize("NFC", text).replace("İ", "i").replace("I", "ı")
        text = unicodedata.normalize("NFC", text.strip().lower())
        if text.isascii() or self.alphabet.isascii():
            return text
        return "".join(c if c in self.alphabet else unicodedata.normalize("NFD", c)[0]
                       for c in text)

    def is_word(self, word: str) -> bool:
        return self.min_length <= len(word) <= 64 and not word.strip(self.alphabet)

    def in_order(self, words: set[str]) -> list[str]:
        places = {ord(letter): place for place, letter in enumerate(self.alphabet)}
        return sorted(words, key=lambda word: word.translate(places))

    def leads_to(self, sequence: str, word: str) -> bool:
        if self.variant == "spook":
            sequence, word = "".join(sorted(sequence)), "".join(sorted(word))
        if self.variant in ("xghost", "spook"):
            rest = iter(word)
            return all(letter in rest for letter in sequence)
        return word.startswith(sequence) if self.variant == "ghost" else sequence in word

    def read_answer(self, line: str, sequence: str, wants_word: bool) -> tuple[int, str, bool]:
        """The reply's action and text, and whether it makes sense here."""
        text = self.spell(line)
        if text == "!" and not wants_word:
            return CHALLENGE, "", True
        if text.strip(self.alphabet) or len(text) > 64:
            return ILLEGAL, line.strip()[:200], False
        if wants_word:
            return WORD, text, not text or self.leads_to(sequence, text)
        if len(text) == 1:
            return LETTER, text, True
        starts = [sequence, sequence[::-1]] if self.variant == "superduperghost" else [sequence]
        if len(text) != len(sequence) + 1 or not any(self.leads_to(s, text) for s in starts):
            return ILLEGAL, line.strip()[:200], False
        return (LETTER, text[-1], True) if self.variant == "ghost" else (SEQUENCE, text, True)


class Match:
    """Writes the lines about one match."""

    def __init__(self, start: Message, game: Game) -> None:
        self.game = game
        self.id, self.seat, self.seed = start.number(1), start.number(2), start.number(4)
        self.names = ",".join(quote(name, safe="") for name in start.texts(3))
        self.rounds_resent = start.number(7)
        self.lives = [game.lives] * game.players
        banned = set(start.texts(6))
        self.allowed = {w for w in start.texts(5) if game.is_word(w)} - banned - game.words
        self.banned = banned & game.words
        self.rounds = self.rounds_lost = self.forfeits = 0

    def question(self, request: Message) -> str:
        game, played_by = self.game, request.numbers(6)
        sequence = game.letters(request.text(5))
        line = (f"{'word' if request.number(3) else 'move'} {sequence or '-'} match={self.id} "
                f"round={request.number(4)} seat={self.seat} players={game.players} "
                f"seed={self.seed}")
        if 0 in self.lives:
            line += f" players_left={game.players - self.lives.count(0)}"
        if len(sequence) > len(played_by):
            line += f" opening={len(sequence) - len(played_by)}"
        line += (f" lives={','.join(map(str, self.lives))} opener={(played_by + [self.seat])[0]} "
                 f"names={self.names}")
        for key, words in (("allow", self.allowed), ("ban", self.banned)):
            line += f" {key}={','.join(game.in_order(words))}" if words else ""
        return line

    def take_verdict(self, end: Message) -> str:
        """Its line, which is empty for a verdict that the server has sent before."""
        game, loser, reason = self.game, end.number(5), end.number(6)
        if loser >= game.players or reason >= len(REASONS):
            return ""
        sequence, word = game.letters(end.text(3)), game.letters(end.text(8))
        self.rounds += self.seat < game.players and self.lives[self.seat] > 0
        self.rounds_lost += loser == self.seat
        self.forfeits += loser == self.seat and reason >= REASONS.index("late")
        self.lives[loser] = end.number(9)
        if game.no_repeats and REASONS[reason] in ("completed_word", "failed_challenge"):
            self.allowed.discard(word)
            self.banned |= {word} & game.words
        line = (f"verdict {sequence or '-'} match={self.id} round={end.number(2)} "
                f"seat={self.seat} loser={loser} reason={REASONS[reason]} word={word or '-'} "
                f"lives={self.lives[loser]} opener={(end.numbers(4) + [loser])[0]}")
        if game.variant != "ghost":
            steps = [game.letters(step) or "-" for step in end.texts(10) + [sequence]]
            line += " sequences=" + ",".join(steps)
        return line if end.number(2) >= self.rounds_resent else ""


class ProgramFailed(Exception):
    """The program has ended, or hangs."""


class Program:
    """The line bot's process. It is asked one thing at a time."""

    def __init__(self, process: asyncio.subprocess.Process, game: Game) -> None:
        self.process, self.game = process, game
        self.lines: asyncio.Queue[str | None] = asyncio.Queue(1000)
        self.reader = asyncio.ensure_future(self.read_lines())
        self.wants_verdicts = False
        self.stray_lines: list[str] = []
        # How long the real answer is waited for, after a line that makes no sense.
        self.patience = HANG_TIME
        self.slowest_answer = 0.0

    @staticmethod
    async def start(command: list[str], game: Game, folder: str) -> Program:
        words = Path(folder, "words.txt")
        words.write_bytes("".join(word + "\n" for word in game.in_order(game.words)).encode())
        environment = {name: value for name, value in os.environ.items()
                       if name not in ("GHOST_TOKEN", "GHOST_INVITATION")}
        environment.update(GHOST_WORDS=str(words), PYTHONUNBUFFERED="1", PYTHONUTF8="1")
        try:
            # In a group of its own, it does not get the Ctrl-C that lets its matches finish.
            process = await asyncio.create_subprocess_exec(
                *command, stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.PIPE,
                env=environment, start_new_session=os.name != "nt",
                creationflags=0x200 if os.name == "nt" else 0)
        except OSError as error:
            raise Stop(f"cannot start {command[0]}: {error.strerror}") from error
        return Program(process, game)

    async def read_lines(self) -> None:
        assert self.process.stdout
        rest = b""
        while data := await self.process.stdout.read(1 << 16):
            *lines, rest = (rest[:1000] + data).split(b"\n")
            for line in (line[:1000].decode(errors="replace").strip() for line in lines):
                if line.startswith("#"):
                    log(line)
                else:
                    await self.lines.put(line)
        await self.lines.put(None)

    def write(self, line: str) -> None:
        assert self.process.stdin
        if self.process.stdin.transport.get_write_buffer_size() > 16 * MAX_FRAME:
            raise ProgramFailed("does not read its input")
        self.process.stdin.write(line.encode() + b"\n")

    async def next_line(self, seconds: float) -> str | None:
        """Nothing if none comes in time."""
        try:
            line = await within(max(seconds, 0.001), self.lines.get())
        except asyncio.TimeoutError:
            return None
        if line is None:
            raise ProgramFailed(f"exited with status {await self.stop()}")
        return line

    async def await_line(self, seconds: float) -> str:
        line = await self.next_line(seconds)
        if line is None:
            raise ProgramFailed("stopped answering, or did not flush its output")
        return line

    def skip(self, line: str) -> None:
        self.patience = HANG_TIME
        if not self.stray_lines:
            log(f"the line {line!r} was no answer, and is skipped; start a remark with #")
            self.stray_lines.append(line)

    async def get_ready(self) -> None:
        """After a line that may be a banner, the program is ready once it has made a move."""
        game = self.game
        self.write(game.start_line)
        lines = [await self.await_line(100)]
        if len(lines[0]) > 2 and lines[0].lower() not in ("ready", "verdicts"):
            self.write(f"move - match={2**31 - 1} round=0 seat=0 players={game.players} seed=0 "
                       f"lives={','.join([str(game.lives)] * game.players)} opener=0 "
                       f"names={','.join(['practice'] * game.players)} time_ms={game.move_ms}")
            lines.append(await self.await_line(100))
            while len(lines) < 1000 and (line := await self.next_line(
                    0.5 if len(lines[-1]) == 1 else 10)) is not None:
                lines.append(line)
        if len(lines) > 2:
            self.skip(lines[0])
        self.wants_verdicts = "verdicts" in map(str.lower, lines)

    async def ask(self, question: str, request: Message, deadline: float) -> tuple[int, str]:
        while not self.lines.empty():
            self.skip(await self.await_line(1))
        asked = time.monotonic()
        due = deadline - min(0.1, (deadline - asked) / 4)
        self.write(f"{question} time_ms={int(1000 * (due - asked))}")
        line = await self.await_line(deadline + HANG_TIME - asked)
        until = min(due, time.monotonic() + self.patience)
        while True:
            action, text, makes_sense = self.game.read_answer(
                line, request.text(5), bool(request.number(3)))
            if makes_sense:
                self.slowest_answer = max(self.slowest_answer, time.monotonic() - asked)
                return action, text
            later = await self.next_line(until - time.monotonic())
            if later is None:
                self.patience = max(self.patience / 4, 2 * self.slowest_answer + 0.002)
                return action, text
            self.skip(line)
            line = later

    async def stop(self) -> int:
        assert self.process.stdin
        self.process.stdin.close()
        with contextlib.suppress(asyncio.TimeoutError):
            await within(0.3, self.process.wait())
        with contextlib.suppress(ProcessLookupError):
            self.process.kill()
        self.reader.cancel()
        return self.process.returncode or 0


def code_in(path: Path, seen: set[Path]) -> Iterator[Path]:
    """The code in a folder, or a file with the modules beside it that it names."""
    if path.is_dir():
        for item in path.iterdir():
            if not item.is_symlink() and not item.name.startswith("."):
                yield from code_in(item, seen)
    elif path.is_file() and path.resolve() not in seen:
        with path.open("rb") as file:
            is_program = file.read(4).startswith((b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"))
        if is_program or path.suffix.lower() in CODE or path.name in (
                "run", "bot.ini", "Makefile", "Cargo.toml"):
            seen.add(path.resolve())
            yield path
            names = set(re.split(r"""[\s"'(),;./]""", path.read_text("latin-1")))
            for other in path.resolve().parent.glob("*" + path.suffix) if path.suffix else []:
                yield from code_in(other, seen) if other.stem in names else []


def code_version(command: list[str]) -> str:
    """The same hash as `ghost-bot play` gives a line bot."""
    seen: set[Path] = set()
    named = [Path(word) for word in command if word and os.path.exists(word)]
    own = [path for path in named if path.resolve() not in (Path.cwd(), *Path.cwd().parents)
           and not re.match(r"/(usr|s?bin|lib(32|64)?)/", path.resolve().as_posix())]
    hashes = sorted(hashlib.sha256(file.read_bytes()).digest()
                    for path in own for file in code_in(path, seen))
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:8] if hashes else ""


class Server:
    """Where the server is, how to trust it, and who the bot is there."""

    def __init__(self, options: argparse.Namespace) -> None:
        word = os.environ.get("GHOST_INVITATION", "").strip(" \t\r\n\"'<>")
        parts = re.fullmatch(r"ghost://([^:@]+):([^@]*)@([^/]+)/([0-9a-fA-F]{64})", word)
        if word and not parts:
            raise Stop("GHOST_INVITATION is not whole; copy all that starts with ghost://")
        name, token, address, self.fingerprint = parts.groups() if parts else ("", "", "", "")
        self.name = os.environ.get("GHOST_NAME") or unquote(name) or "line-bot"
        self.token = os.environ.get("GHOST_TOKEN") or unquote(token)
        self.address = os.environ.get("GHOST_SERVER") or address
        try:
            url = urlsplit("//" + (self.address if ":" in self.address else ":" + self.address))
            self.host, self.port = url.hostname or "127.0.0.1", int(url.port or "")
        except ValueError as error:
            raise Stop("set GHOST_INVITATION, or set GHOST_SERVER to HOST:PORT") from error
        is_local = re.fullmatch(r"localhost|::1|0\.0\.0\.0|127[.\d]+", self.host)
        self.tls: ssl.SSLContext | None = None
        if self.fingerprint:
            self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            self.tls.check_hostname = False
            self.tls.verify_mode = ssl.CERT_NONE  # `connect` compares the fingerprint
        elif options.tls or (self.token and not is_local and not options.no_tls):
            self.tls = ssl.create_default_context()

    async def connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        try:
            reader, writer = await within(
                SILENCE_LIMIT, asyncio.open_connection(self.host, self.port, ssl=self.tls))
        except ssl.SSLCertVerificationError as error:
            raise Stop("the server's certificate does not verify; ask for an invitation") from error
        if self.fingerprint:
            certificate = writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
            if hashlib.sha256(certificate).hexdigest() != self.fingerprint.lower():
                writer.close()
                raise Stop("the server's fingerprint is not the invitation's, so no token was sent")
        return reader, writer


class Connector:
    """Reads the server's messages at once, and has the program answer them in order."""

    def __init__(self, options: argparse.Namespace, folder: str) -> None:
        self.options, self.folder, self.server = options, folder, Server(options)
        self.version = ""
        self.resume_key = os.urandom(16)
        self.writer: asyncio.StreamWriter | None = None
        self.inbox: asyncio.Queue[tuple[int, Message, float]] = asyncio.Queue()
        self.game: Game | None = None
        self.download = bytearray()
        self.program: Program | None = None
        self.matches: dict[int, Match] = {}
        self.last_reply: tuple[tuple[int, str], tuple[int, str]] | None = None
        self.was_ready = self.is_leaving = False
        self.failures = 0
        self.backoff = 0.05
        self.totals = [0] * 5
        self.standing = ""

    def send(self, kind: int, fields: dict[int, Union[int, str, bytes]]) -> None:
        if self.writer and not self.writer.is_closing():
            self.writer.write(frame(kind, fields))

    async def run(self) -> None:
        while True:
            try:
                await self.play_one_connection()
            except (Retry, OSError, EOFError, asyncio.TimeoutError) as error:
                if self.is_leaving:
                    return
                wait = self.backoff * random.uniform(0.5, 1) + getattr(error, "wait", 0)
                self.backoff = min(2 * self.backoff, 10)
                why = "it closed the connection" if isinstance(error, EOFError) else str(error)
                log(f"{self.server.address}: {why or 'it is silent'}; trying again in {wait:.1f} s")
                await asyncio.sleep(wait)

    async def play_one_connection(self) -> None:
        reader, self.writer = await self.server.connect()
        if not self.program:  # it starts again, perhaps from new code
            self.version = self.options.bot_version or code_version(self.options.command)
        features = ALPHABET_VARIANTS_AND_STANDINGS + PRIVATE_DICTIONARY * bool(self.options.words)
        self.send(HELLO, {1: 1, 2: bytes(features), 3: self.server.name, 4: self.server.token,
                          5: self.resume_key, 8: self.version})
        self.inbox = asyncio.Queue()
        listening = asyncio.ensure_future(self.listen(reader))
        try:
            while True:
                kind, message, arrival = await self.inbox.get()
                if kind == 0:
                    return await listening
                await self.handle(kind, message, arrival)
        except ProgramFailed as failure:
            await self.stop_program()
            if not self.was_ready:
                raise Stop(f"the program {failure} before it could play") from failure
            self.failures += 1
            # The server's matches wait for a bot that is away.
            raise Retry(f"the program {failure}", 60 if self.failures >= 10 else 0) from failure
        finally:
            listening.cancel()
            await asyncio.gather(listening, return_exceptions=True)
            self.writer.close()

    async def listen(self, reader: asyncio.StreamReader) -> None:
        async def read_frame() -> bytes:
            header = await reader.readexactly(1)
            while header[-1] >= 128 and len(header) < 3:
                header += await reader.readexactly(1)
            size = read_varint(header, 0)[0]
            if size > MAX_FRAME:
                raise Retry("the server sent a frame that is too long")
            return await reader.readexactly(size)

        async def ping() -> None:
            while True:
                await asyncio.sleep(SILENCE_LIMIT / 4)
                self.send(PING, {1: 1})

        pinging = asyncio.ensure_future(ping())
        try:
            while self.inbox.qsize() < MAX_BACKLOG:
                envelope = Message(await within(SILENCE_LIMIT, read_frame()))
                for kind in filter(lambda kind: 0 < kind <= STANDINGS, envelope.fields):
                    message = Message(envelope.blob(kind))
                    if kind == PING:
                        self.send(PONG, {1: message.number(1)})
                    else:
                        self.inbox.put_nowait((kind, message, time.monotonic()))
            raise Retry("the server plays far faster than the program can")
        finally:
            pinging.cancel()
            self.inbox.put_nowait((0, Message(b""), 0))

    async def handle(self, kind: int, message: Message, arrival: float) -> None:
        match = self.matches.get(message.number(2 if kind == REQUEST else 1)
                                 if kind in (REQUEST, ROUND_END, MATCH_END) else -1)
        if kind == REQUEST and match:
            await self.answer(match, message, arrival + message.number(7) / 1e6)
        elif kind == ROUND_END and match:
            self.backoff = 0.05
            line = match.take_verdict(message)
            if line and self.program and self.program.wants_verdicts:
                self.program.write(line)
        elif kind == MATCH_START and self.game and len(self.matches) < MAX_BACKLOG:
            self.matches[message.number(1)] = Match(message, self.game)
        elif kind == MATCH_END and match:
            places = message.numbers(2)
            won = places[match.seat:match.seat + 1] == [1] and places.count(1) == 1
            counts = [won, 1, match.rounds_lost, match.rounds, match.forfeits]
            self.totals = [total + count for total, count in zip(self.totals, counts)]
            del self.matches[match.id]
        elif kind == WELCOME:
            log(f"connected to {self.server.address} as {self.server.name}")
        elif kind == TOURNAMENT_START:
            await self.enter(Game(message))
        elif kind == DICTIONARY_CHUNK and message.number(2) == len(self.download):
            self.download += message.blob(3)
            await self.fetch_words()
        elif kind == STANDINGS:
            self.note_standing(Message(message.blob(1)), message.number(2))
        elif kind == TOURNAMENT_END:
            await self.stop_program()
            if self.options.once or self.is_leaving:
                raise Stop()
        elif kind == REFUSAL and message.number(3):
            raise Retry(message.text(2), min(message.number(4) / 1000, 300))
        elif kind == REFUSAL:
            is_goodbye = message.number(1) in (10, 11)
            hint = "; for a private dictionary, give --words" if message.number(1) == 5 else ""
            raise Stop("" if is_goodbye else f"the server refused: {message.text(2)}{hint}")

    async def enter(self, game: Game) -> None:
        self.matches.clear()
        if not self.game or game.identity != self.game.identity:
            await self.stop_program()
            self.game, self.download = game, bytearray()
        await self.fetch_words()

    async def fetch_words(self) -> None:
        """Asks for the next piece of the dictionary, or with all of it, gets the program ready."""
        if not self.game:
            return
        game, wanted = self.game, self.game.dictionary
        if wanted and len(self.download) < wanted.number(2):
            if wanted.number(2) > MAX_DICTIONARY:
                raise Stop("the server's dictionary is over the limit of 128 MiB")
            return self.send(DICTIONARY_REQUEST, {1: wanted.blob(1), 2: len(self.download)})
        if wanted and hashlib.sha256(self.download).digest() != wanted.blob(1):
            self.download = bytearray()
            raise Retry("the dictionary does not have its hash")
        if not self.program:
            if wanted:
                words = self.download.decode(errors="replace").split()
            else:
                words = [game.spell(word) for word in self.options.words]
            game.words = set(filter(game.is_word, words))
            self.program = await Program.start(self.options.command, game, self.folder)
            await self.program.get_ready()
            self.was_ready = True
        self.send(READY, {})

    async def answer(self, match: Match, request: Message, deadline: float) -> None:
        if not self.program or time.monotonic() >= deadline:
            return
        question = (request.number(1), match.question(request))
        # After a lost link, the server repeats a request that the program may have answered.
        if not self.last_reply or self.last_reply[0] != question:
            try:
                self.last_reply = question, await self.program.ask(question[1], request, deadline)
            except ProgramFailed as failure:
                self.send(REPLY, {1: question[0], 3: f"(nothing: the program {failure})"})
                raise
        self.failures = 0
        if len(self.program.stray_lines) == 1:
            self.send(STRAY_LINE, {1: self.program.stray_lines[0][:200]})
            self.program.stray_lines.append("")
        action, text = self.last_reply[1]
        self.send(REPLY, {1: question[0], 2: action, 3: text})

    def note_standing(self, own: Message, field_size: int) -> None:
        standing = (f"The bot is ranked {own.number(3)} of {field_size}, "
                    f"{'provisionally ' if own.number(7) else ''}rated {own.real(4):+.0f} "
                    f"(95% interval {own.real(5):+.0f} to {own.real(6):+.0f}).")
        if own.number(3) and standing != self.standing:
            self.standing = standing
            log(standing)

    async def stop_program(self) -> None:
        if self.program:
            await self.program.stop()
        self.program = self.last_reply = None

    def leave(self, playing: asyncio.Future[None]) -> None:
        """The first signal lets the matches in hand finish."""
        if self.is_leaving or not self.writer or self.writer.is_closing() or not self.program:
            playing.cancel()
            return
        log("leaving once its matches are over; signal again to stop at once")
        self.is_leaving = True
        self.send(LEAVE, {})


async def play(options: argparse.Namespace, folder: str) -> None:
    connector = Connector(options, folder)
    playing = asyncio.ensure_future(connector.run())
    loop = asyncio.get_running_loop()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(connector.leave, playing))
    try:
        with contextlib.suppress(asyncio.CancelledError):
            await playing
    finally:
        await connector.stop_program()
        if connector.was_ready:
            totals = "Won {} of {} matches. Lost {} of {} rounds, {} by forfeit."
            print(totals.format(*connector.totals), connector.standing, sep="\n")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--once", action="store_true", help="exit after one tournament")
    parser.add_argument("--words", metavar="FILE", help="the bot's words for a private dictionary")
    parser.add_argument("--bot-version", metavar="V", help="by default a hash of the bot's code")
    parser.add_argument("--tls", action="store_true", help="use TLS also without a token")
    parser.add_argument("--no-tls", action="store_true", help="send the token in the clear")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="what starts the bot")
    options = parser.parse_args()
    if len(options.command) == 1 and not os.path.exists(options.command[0]):
        options.command = shlex.split(options.command[0], posix=os.name != "nt")
    if not options.command:
        parser.error("give the command that starts your bot, as in: python3 my_bot.py")
    # Windows may have no `python3`, and a download has no run bit.
    program = options.command[0]
    if program.endswith(".py"):
        options.command.insert(0, sys.executable)
    elif program in ("python", "python3") and (os.name == "nt" or not shutil.which(program)):
        options.command[0] = sys.executable
    return options


def main() -> int:
    options = read_options()
    try:
        if options.words:
            entries = Path(options.words).read_text("utf-8-sig").split()
            options.words = [word for word in entries if word == word.lower()] or entries
        with tempfile.TemporaryDirectory(prefix="ghost-") as folder:
            asyncio.run(play(options, folder))
    except (Stop, OSError, UnicodeError) as error:
        if str(error):
            log(f"error: {error}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
