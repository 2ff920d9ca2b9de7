"""The watch asks only for what has changed, and waits when it is told to."""

import httpx
import pytest

from tests.watch.world import article, review

pytestmark = pytest.mark.slow

NEWS = "https://lab.example/news/index"
REVIEW = "https://lab.example/reviews/meridian"


def test_a_listed_page_is_asked_whether_it_changed_and_its_links_start_at_its_base(watcher):
    links, statuses, busy = ["old"], [], []

    def listed(request):
        etag = f'"{len(links)}"'
        statuses.append(304 if request.headers.get("If-None-Match") == etag else 200)
        markup = article("News", "What we tried of late.", head='<base href="/reviews/">')
        markup += "".join(f'<a href="{link}">A review</a>' for link in links)
        return httpx.Response(
            statuses[-1], html=markup * (statuses[-1] == 200), headers={"ETag": etag}
        )

    def once_busy(request):
        busy.append(request)
        if len(busy) == 1:
            return httpx.Response(429, headers={"Retry-After": "5"})
        return httpx.Response(200, html=review("Altavo Meridian 03 2025", dated=3))

    watcher.watches("lab", "page", NEWS)
    watcher.web.pages |= {NEWS: listed, REVIEW: once_busy}
    watcher.on(1)
    assert watcher.on(2).status == 0
    links.append("meridian")
    watcher.on(3)

    assert statuses == [200, 304, 200]
    assert watcher.fates()[REVIEW] == "racket_page"
