import re
import socket
import stat

import httpx
from django.core.management import call_command

from tests.server import Server, inkhorn


def test_a_first_start_makes_a_private_data_folder_and_prints_the_way_in(tmp_path):
    server = Server(tmp_path / "new" / "data").start()
    try:
        assert str(server.data) in server.output
        assert httpx.get(re.search(r"http\S+first-run\S+", server.output)[0]).status_code == 200
        assert "URLconf" not in httpx.get(f"{server.url}/nowhere/").text
    finally:
        assert server.stop() == 0
    modes = [stat.S_IMODE((server.data / name).stat().st_mode) for name in (".", "secret-key", "inkhorn.sqlite3")]
    assert modes == [0o700, 0o600, 0o600]


def test_a_port_in_use_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = inkhorn(tmp_path, "serve", "--port", str(port))
    assert (result.returncode, result.stderr) == (1, f"Port {port} is already in use. Choose another with --port.\n")


def test_lan_prints_a_qr_code_and_accepts_its_own_address(serve):
    server = serve("--lan")
    host = re.search(r"can open http://(\S+)/", server.output)[1]
    assert "█" in server.output
    assert httpx.get(server.url, headers={"host": host}).status_code == 200


def test_the_demo_shares_nothing_with_the_real_data_and_has_no_admin(demo):
    real = (demo.data / "inkhorn.sqlite3").read_bytes()
    client = demo.visit("Run The Ferryman")
    assert set(client.cookies) == {"inkhorn_demo_csrf", "inkhorn_demo_session"}
    assert (demo.data / "secret-key").read_text() != (demo.data / "demo" / "secret-key").read_text()
    assert b"Ferryman" not in real
    assert (client.get("/admin/").status_code, "first-run" in demo.output) == (404, False)


def test_a_cold_sheet_weighs_at_most_75_kb(demo):
    """Every file that the page names, in gzip: a phone on plain HTTP is sent nothing smaller."""
    client = demo.visit("Play as Signe")
    client.headers["Accept-Encoding"] = "gzip"
    home = client.get(client.home.url)
    assets = [client.get(address) for address in set(re.findall(r'"(/static/[^"#]+)', home.text))]
    font = re.search(r"vendor/alegreya-latin-700[^\"]+", "".join(asset.text for asset in assets))[0]
    replies = [home, *assets, client.get(f"/static/{font}")]
    assert sum(reply.num_bytes_downloaded for reply in replies) <= 75_000, sorted(
        (reply.num_bytes_downloaded, reply.url.path) for reply in replies
    )
    assert all("immutable" in reply.headers["cache-control"] for reply in replies[1:])


def test_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
