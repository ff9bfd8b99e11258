"""A wait of the connector's ends when it is cancelled, however near its result is."""

import asyncio

import ghost_connect as connector


async def cancel_after(steps):
    result = asyncio.get_running_loop().create_future()
    waiting = asyncio.ensure_future(connector.within(60, result))
    await asyncio.sleep(0)
    result.set_result("a frame")
    for _ in range(steps):
        await asyncio.sleep(0)
    was_in_time = waiting.cancel()
    await asyncio.wait([waiting])
    assert waiting.cancelled() if was_in_time else waiting.result() == "a frame", steps


for steps in range(5):
    asyncio.run(cancel_after(steps))
