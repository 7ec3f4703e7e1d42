import asyncio
import os
import re
import signal
import socket
import sys

import aiohttp


async def test_it_serves_until_ctrl_c_even_if_its_port_is_taken(tmp_path):
    (tmp_path / ".env").write_text("GITHUB_APP_ID=not-for-the-demo\n")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "demo"),
            cwd=tmp_path,
            env=os.environ | {"PORT": port, "PYTHONIOENCODING": "ascii", "TMPDIR": str(tmp_path)},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            async with asyncio.timeout(300), aiohttp.ClientSession() as session:
                output = (await process.stdout.readuntil(b"Ctrl-C")).decode()
                urls = re.findall(r"http://127\S+", output.partition("Your turn")[2])
                assert [(await session.get(url)).status for url in urls] == [200] * 4
        finally:
            if process.returncode is None:
                process.send_signal(signal.SIGINT)
            _, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")
    assert [path.name for path in tmp_path.iterdir()] == [".env"]
