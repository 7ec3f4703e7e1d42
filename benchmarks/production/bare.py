"""The yardstick: gidgethub checks, parses and routes a webhook, and nothing is stored."""

import sys

from aiohttp import web
from gidgethub import routing, sansio

port, secret = int(sys.argv[1]), sys.argv[2]
router = routing.Router()


async def receive(request):
    event = sansio.Event.from_http(request.headers, await request.read(), secret=secret)
    await router.dispatch(event)
    return web.Response(text="ignored\n")


app = web.Application()
app.router.add_post("/webhooks/github", receive)
web.run_app(
    app, host="127.0.0.1", port=port, access_log=None, print=lambda _: print("ready", flush=True)
)
