import gc
import os
import sys

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "inkhorn.settings")
django_app = get_wsgi_application()

from inkhorn.gateway import Gateway  # noqa: E402 - these import models, so Django must be set up first
from table.live.socket import routes  # noqa: E402
from table.rendering.jinja import load_all  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": Gateway(django_app),
        "websocket": AuthMiddlewareStack(URLRouter(routes)),
    }
)
load_all()
gc.freeze()  # What start-up built never dies, so collections need not walk it.
gc.set_threshold(20_000)  # Few requests make that many objects, so most die before any collection.
# A thread waits this long for the interpreter after each query. At the usual 5 ms, a roll beside an import crawls.
sys.setswitchinterval(0.0005)
