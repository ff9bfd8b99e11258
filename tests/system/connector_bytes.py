"""Compares the connector's bytes with those of protobuf's own library, on random messages."""

import random

import ghost_connect as connector
import ghost_pb2 as pb

generator = random.Random(1)


def number():
    return generator.getrandbits(generator.choice([0, 1, 7, 8, 14, 15, 32]))


def text():
    return "".join(generator.choices("aé語😀 \n", k=generator.choice([0, 1, 40, 200])))


def framed(**body):
    data = pb.BotMessage(**body).SerializeToString()
    return connector.varint(len(data)) + data


for _ in range(300):
    n, big, s, t = number(), number() << 32, text(), text()
    action = generator.randrange(5)
    assert connector.frame(connector.REPLY, {1: big, 2: action, 3: s}) == framed(
        reply=pb.Reply(id=big, action=action, text=s))
    assert connector.frame(connector.HELLO, {1: 1, 2: bytes([1, 5]), 3: s, 4: t}) == framed(
        hello=pb.Hello(version=1, features=[1, 5], name=s, token=t))
    assert connector.frame(connector.PONG, {1: big}) == framed(pong=pb.Pong(number=big))
    assert connector.frame(connector.READY, {}) == framed(ready=pb.Ready())

    seats = [number() for _ in range(generator.randrange(4))]
    sent = pb.ServerMessage(request=pb.Request(id=big, match_id=n, sequence=s, played_by=seats))
    got = connector.Message(connector.Message(sent.SerializeToString()).blob(connector.REQUEST))
    assert (got.number(1), got.number(2), got.text(5), got.numbers(6)) == (big, n, s, seats)

    rating = generator.uniform(-999, 999)
    assert connector.Message(pb.Standing(elo=rating).SerializeToString()).real(4) == rating

    try:
        connector.Message(generator.randbytes(generator.randrange(12))).numbers(1)
    except connector.Retry:
        pass
