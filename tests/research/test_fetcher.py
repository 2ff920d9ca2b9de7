"""Private addresses appear only as a mock resolver's answers, or above a mock transport."""

import gzip
import socket
import threading
import tracemalloc
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from padelscout.demo.web import Web
from research import fetcher as fetching
from research.fetcher import Fetcher, FetchError

URL = "https://lab.example/review"
ROBOTS = "https://lab.example/robots.txt"
PAGE = "<p>The review.</p>"
PUBLIC = "93.184.216.34"


def redirect(to):
    return httpx.Response(302, headers={"location": to})


def raw(body, **headers):
    return httpx.Response(
        200,
        stream=httpx.ByteStream(body),
        headers={name.replace("_", "-"): value for name, value in headers.items()},
    )


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("file:///etc/hostname", "scheme"),
        ("ftp://lab.example/review", "scheme"),
        ("https://user:secret@lab.example/", "credentials"),
        ("https://lab.example:8443/", "port"),
        ("http://localhost/", "host"),
        ("http://printer.local./", "host"),
        ("http://intranet/", "host"),
        ("http://127.0.0.1/", "host"),
        ("http://169.254.169.254/", "host"),
        ("http://[::1]/", "host"),
        ("http://2130706433/", "host"),
        ("http://0x7f.0x1/", "host"),
    ],
)
def test_an_unsafe_url_is_refused_at_the_start_and_after_a_redirect(url, cause):
    web = Web({URL: redirect(url)})
    for start in (url, URL):
        page = web.fetcher().read(start)
        assert (page.status, page.cause) == ("unsafe", cause)
    assert web.requests == [ROBOTS, URL]


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.0.0.8", "192.168.1.1", "169.254.169.254", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.1", "192.0.0.192", "::1", "fe80::1", "fd00::1", "ff0e::1", "::ffff:100.64.0.1"),
        *("64:ff9b::a00:1", "2002:a00:1::", "not an address"),
    ],
)
def test_a_name_with_one_private_answer_is_never_asked(address):
    web = Web({URL: redirect("https://inner.example/")}, {"inner.example": [PUBLIC, address]})
    page = web.fetcher().read(URL)
    assert (page.status, page.cause) == ("unsafe", "private_address")
    assert web.requests == [ROBOTS, URL]


def test_it_connects_to_the_address_that_it_checked_and_checks_each_time():
    answers = iter([[PUBLIC], ["10.0.0.8"]])
    asked = []

    def answer(request):
        asked.append(
            (request.url.host, request.headers["host"], request.extensions["sni_hostname"])
        )
        return httpx.Response(404)

    fetcher = Fetcher(
        resolver=lambda host: next(answers), transport=httpx.MockTransport(answer), sleep=id
    )
    assert fetcher.read(URL).status == "unsafe"
    assert asked == [(PUBLIC, "lab.example", "lab.example")]


def test_a_second_address_is_tried_when_the_first_is_down():
    def answer(request):
        if request.url.host != PUBLIC:
            raise httpx.ConnectError("no route")
        return httpx.Response(200, html=PAGE)

    web = Web({URL: answer}, {"lab.example": ["2606:2800:220:1::1", PUBLIC]})
    assert web.fetcher().read(URL).text == "The review."


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({URL: httpx.Response(403, html=PAGE)}, "http_403"),
        ({URL: httpx.Response(206, html=PAGE)}, "http_206"),
        ({URL: redirect(URL)}, "redirects"),
        ({URL: redirect("http://lab.example:port/")}, "bad_url"),
        ({URL: PAGE, ROBOTS: "User-agent: *\nDisallow: /rev*"}, "robots"),
        ({URL: PAGE, ROBOTS: "User-agent: padelscout\nDisallow: /"}, "robots"),
        ({URL: PAGE, ROBOTS: "User-agent: *\nCrawl-delay: 900"}, "robots"),
        ({URL: redirect("/private"), ROBOTS: "User-agent: *\nDisallow: /private"}, "robots"),
        ({URL: PAGE, ROBOTS: httpx.Response(503)}, "robots_unreadable"),
        ({URL: b"x" * (fetching.MAX_BYTES + 1)}, "too_large"),
        ({URL: raw(gzip.compress(gzip.compress(b"x")), content_encoding="gzip, gzip")}, "encoding"),
        ({URL: raw(gzip.compress(PAGE.encode())[:-9], content_encoding="gzip")}, "encoding"),
        ({URL: raw(b"\x89PNG", content_type="image/png")}, "media_type"),
    ],
)
def test_what_could_not_be_read_says_why(pages, cause):
    page = Web(pages).fetcher().read(URL)
    assert (page.status, page.cause, page.text) == ("unreadable", cause, "")
    assert page.detail


def test_a_name_with_no_address_is_unreadable():
    assert Web(addresses={"lab.example": []}).fetcher().read(URL).cause == "dns"


def test_a_compression_bomb_is_not_inflated():
    web = Web({URL: raw(gzip.compress(bytes(60_000_000), 1), content_encoding="gzip")})
    tracemalloc.start()
    with pytest.raises(FetchError, match="larger than"):
        web.fetcher().download(URL, max_bytes=1_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


def test_a_gzipped_file_is_inflated_and_a_redirect_is_reported():
    web = Web({URL: redirect("/map.gz#top"), "https://lab.example/map.gz": gzip.compress(b"<x/>")})
    download = web.fetcher().download(URL)
    assert (download.final_url, download.body) == ("https://lab.example/map.gz", b"<x/>")


def test_each_host_is_paced_as_its_robots_file_asks():
    waits = []
    slow = "User-agent: *\nCrawl-delay: 50"
    fetcher = Fetcher(
        resolver=lambda host: [PUBLIC],
        transport=httpx.MockTransport(
            lambda request: httpx.Response(200, text=slow * ("slow" in request.headers["host"]))
        ),
        sleep=waits.append,
    )
    fetcher.download("https://slow.example/")
    fetcher.download(URL)
    assert 40 < waits[0] <= 50
    assert all(wait <= fetching.PACE_SECONDS for wait in waits[1:])


class Loopback(httpx.AsyncHTTPTransport):
    """Real sockets, which lead to this test's own server whatever address was checked."""

    def __init__(self, port):
        super().__init__()
        self.port = port

    async def handle_async_request(self, request):
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        return await super().handle_async_request(request)


@pytest.mark.parametrize(
    ("opening", "seconds", "cause"),
    [
        (b"HTTP/1.1 200 OK\r\nX-Slow: ", 0.3, "timeout"),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n", 0.3, "timeout"),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok", 60, None),
    ],
)
def test_the_time_limit_is_total_however_a_server_trickles(monkeypatch, opening, seconds, cause):
    monkeypatch.setattr(fetching, "TOTAL_SECONDS", seconds)
    done = threading.Event()

    def trickle(server):
        try:
            while not done.is_set():
                with server.accept()[0] as client:
                    client.recv(4096)
                    client.sendall(opening)
                    while cause and not done.wait(0.02):
                        client.sendall(b"x")
        except OSError:
            return

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=trickle, args=[server], daemon=True).start()
        transport = Loopback(server.getsockname()[1])
        page = Fetcher(resolver=lambda host: [PUBLIC], transport=transport, sleep=id).read(URL)
        done.set()
    assert (page.cause, page.text) == (cause, "" if cause else "ok")


@pytest.mark.parametrize("stated", ["20", "in 20 seconds"])
def test_it_waits_as_long_as_a_server_asks(stated):
    later = format_datetime(datetime.now(UTC) + timedelta(seconds=20), usegmt=True)
    busy = httpx.Response(503, headers={"Retry-After": stated if stated.isdecimal() else later})
    answers, waits = iter([httpx.Response(404), busy, httpx.Response(200, html=PAGE)]), []
    transport = httpx.MockTransport(lambda request: next(answers))

    page = Fetcher(resolver=lambda host: [PUBLIC], transport=transport, sleep=waits.append).read(
        URL
    )

    assert page.text == "The review."
    assert 5 < waits[-1] <= 20


def test_a_host_that_asks_for_a_long_wait_is_left_alone():
    other = "https://shop.example/"
    web = Web({URL: httpx.Response(429, headers={"Retry-After": "3600"}), other: PAGE})
    fetcher = web.fetcher()

    causes = [fetcher.read(url).cause for url in (URL, f"{URL}/2", other)]

    assert causes == ["http_429", "http_429", None]
    assert [url for url in web.requests if "lab." in url] == [ROBOTS, URL]


@pytest.mark.parametrize(
    ("given", "asked"), [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")]
)
def test_a_page_that_has_not_changed_is_read_from_its_copy(tmp_path, given, asked):
    statuses = []

    def answer(request):
        statuses.append(304 if request.headers.get(asked) == "mark" else 200)
        return httpx.Response(
            statuses[-1], html=PAGE * (statuses[-1] == 200), headers={given: "mark"}
        )

    def read():
        fetcher = Web({URL: redirect("/moved"), "https://lab.example/moved": answer}).fetcher()
        fetcher.keep_copies_in(tmp_path)
        return fetcher.read(URL)

    first, second = read(), read()
    for copy in tmp_path.iterdir():
        copy.write_bytes(b"damaged")

    assert first == second == read()
    assert (first.text, statuses) == ("The review.", [200, 304, 200])


def test_links_start_from_the_base_that_a_page_names():
    markup = '<base href="/es/"><link rel="canonical" href="own"><a href="palas/1">A racket</a>'

    page = Web({URL: markup}).fetcher().read(URL)

    assert page.links == ("https://lab.example/es/palas/1",)
    assert page.canonical_url == "https://lab.example/es/own"
