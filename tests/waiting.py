import asyncio
import inspect
import time


async def until(condition, seconds=60):
    """Wait for a function, async or not, to return something true; and return that."""
    deadline = time.monotonic() + seconds
    while True:
        result = condition()
        if result := await result if inspect.isawaitable(result) else result:
            return result
        assert time.monotonic() < deadline, f"still false: {inspect.getsource(condition).strip()}"
        await asyncio.sleep(0.02)
