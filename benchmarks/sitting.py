"""A generated table on the real server, with a signed-in browser for each person at it."""

from contextlib import AsyncExitStack

from websockets.asyncio.client import ClientConnection, connect

from accounts.models import User
from benchmarks.servers import Browser, Reply
from benchmarks.world import Request, World, cookie


class Sitting:
    def __init__(self, world: World, port: int) -> None:
        self.world, self.port = world, port
        self.browsers: dict[User | None, Browser] = {}

    def browser(self, user: User | None) -> Browser:
        if user not in self.browsers:
            self.browsers[user] = Browser(self.port, cookie(user) if user else "")
        return self.browsers[user]

    def send(self, request: Request, revision: int | None = None) -> Reply:
        headers = request.headers(revision or self.world.revision)
        body = None if request.data is None else request.body()
        return self.browser(request.who).send(request.path, body, **headers)

    async def watch(self, stack: AsyncExitStack) -> list[ClientConnection]:
        """Six sockets: the GM's screen, and the sheet of everyone but the first player, who acts."""
        world, sockets = self.world, []
        sheets = [(player, f"sheet:{sheet.pk}") for player, sheet in zip(world.players, world.sheets, strict=True)]
        for actor, page in [(world.gm, "screen:0"), *sheets[1:]]:
            address = f"ws://127.0.0.1:{self.port}{actor.url('live')}?page={page}&since={world.revision}"
            opening = connect(address, additional_headers={"Cookie": self.browser(actor.user).cookie}, proxy=None)
            sockets.append(await stack.enter_async_context(opening))
        return sockets


async def card_reaches(sockets: list[ClientConnection], revision: int) -> None:
    for socket in sockets:
        while f'id=\\"card-{revision}\\"' not in await socket.recv():
            pass
