"""A real nginx, on loopback."""

import os
import shutil

import pytest

from tests.support.servers import running

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
MAIN_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include lab.conf;
}
"""

needs_nginx = pytest.mark.skipif("CI" not in os.environ and not NGINX, reason="needs nginx")


def nginx(configuration, port, folder):
    (folder / "lab.conf").write_text(configuration, encoding="utf-8")
    (folder / "main.conf").write_text(MAIN_CONFIGURATION, encoding="utf-8")
    return running([NGINX, "-p", folder, "-c", "main.conf"], port, cwd=folder)
