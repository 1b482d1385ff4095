"""The manual's proxies, on loopback. Only the name, ports and certificate differ from what it prints."""

import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from time import sleep

from tests.server import CHECKOUT

# No admin port, no call to a certificate authority, and no redirect from port 80.
CADDY_ALONE = "admin off\n auto_https off\n ocsp_stapling off\n"
NGINX_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def printed(language, swaps):
    [config] = re.findall(rf"```{language}\n(.*?)```", (CHECKOUT / "docs/hosting.md").read_text(), re.DOTALL)
    for old, new in swaps.items():
        assert old in config
        config = config.replace(old, str(new))
    return config


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    assert found, f"These tests need {name}: apt-get install caddy nginx"
    return found


def caddy(folder, port, behind, certificate):
    swaps = {
        "servers {": CADDY_ALONE + "servers {",
        "akkad.example.org {": f"localhost:{port} {{\n bind 127.0.0.1\n tls {certificate} {certificate}",
        ":8000": f":{behind}",
    }
    (config := folder / "Caddyfile").write_text(printed("caddyfile", swaps))
    adapted = json.loads(subprocess.check_output([program("caddy"), "adapt", "--config", config]))
    assert adapted["admin"]["disabled"]
    assert [one["listen"] for one in adapted["apps"]["http"]["servers"].values()] == [[f"127.0.0.1:{port}"]]
    return [program("caddy"), "run", "--config", config]


def nginx(folder, port, behind, certificate):
    swaps = {
        "/etc/letsencrypt/live/akkad.example.org/fullchain.pem": certificate,
        "/etc/letsencrypt/live/akkad.example.org/privkey.pem": certificate,
        "akkad.example.org": "localhost",
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8000": f":{behind}",
    }
    server = printed("nginx", swaps)
    assert server.count("listen") == 1
    buffers = "".join(f"{name}_temp_path {folder / name};" for name in NGINX_BUFFERS)
    (config := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;"
        f"events {{}} http {{ access_log off; {buffers} {server} }}"
    )
    return [program("nginx"), "-c", config]


@contextmanager
def proxying(command, folder, port):
    home = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    with subprocess.Popen(command, env={"PATH": os.environ["PATH"], **home}) as proxy:
        try:
            for _ in range(300):
                assert proxy.poll() is None, "the proxy stopped"
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                sleep(0.1)
            yield
        finally:
            proxy.kill()
