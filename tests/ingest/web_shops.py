"""Invented shops for a loopback server, as each platform's documentation describes it."""

import gzip
import hashlib
import json
from html import escape

HTML = {"Content-Type": "text/html; charset=utf-8"}
FRONT_PAGE = b"<!DOCTYPE html><html><head><title>A sample shop</title></head><body>Hi</body></html>"


def ld(*documents):
    texts = (each if isinstance(each, str) else json.dumps(each) for each in documents)
    return "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)


def page(heading, *parts, language="en"):
    head = f'<!DOCTYPE html><html lang="{language}"><head><title>{escape(heading)} | Shop</title>'
    return f"{head}</head><body><h1>{escape(heading)}</h1>{''.join(parts)}</body></html>"


def offer(price, **more):
    stock = "https://schema.org/InStock"
    return {"@type": "Offer", "price": price, "priceCurrency": "EUR", "availability": stock} | more


def product(name, sku, offers, **more):
    stated = {"@context": "https://schema.org", "@type": "Product", "name": name, "sku": sku}
    return stated | {"offers": offers} | more


def product_page(name, sku, price, **more):
    brand = {"@type": "Brand", "name": name.split()[1]}
    return page(name, ld(product(name, sku, offer(price), brand=brand)), **more)


def sitemap(urls, kind="urlset"):
    tag = "url" if kind == "urlset" else "sitemap"
    rows = "".join(f"<{tag}><loc>{escape(url)}</loc></{tag}>" for url in urls)
    return f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{rows}</{kind}>'.encode()


class PageShop:
    """`pages` has markup, or a whole answer, by path. All are in the sitemap but `unlisted`."""

    def __init__(self, pages, robots="User-agent: *\nDisallow: /private/"):
        self.pages, self.robots = pages, robots
        self.unlisted, self.foreign, self.unchanged = set(), [], []

    def __call__(self, request):
        origin, path = f"http://{request.headers['Host']}", request.route
        listed = [origin + each for each in self.pages if each not in self.unlisted]
        files = [f"{origin}/{name}" for name in ("post-sitemap.xml", "product-sitemap.xml.gz")]
        fixed = {
            "/": lambda: FRONT_PAGE,
            "/robots.txt": lambda: f"{self.robots}\nSitemap: {origin}/1_index.xml".encode(),
            "/1_index.xml": lambda: sitemap(files, "sitemapindex"),
            "/product-sitemap.xml.gz": lambda: gzip.compress(sitemap(listed + self.foreign)),
        }
        if path in fixed:
            return 200, fixed[path]()
        served = self.pages.get(path, (404, b"No such page"))
        served = served(request) if callable(served) else served
        if not isinstance(served, str):
            return served
        etag = f'"{hashlib.sha256(served.encode()).hexdigest()[:8]}"'
        if request.headers["If-None-Match"] == etag:
            self.unchanged.append(path)
            return 304, b""
        return 200, served.encode(), HTML | {"ETag": etag}


def woo_product(number, name, price, *, regular=None, minor_unit=2, **more):
    prices = {
        "price": price,
        "regular_price": regular or price,
        "sale_price": price,
        "price_range": None,
        "currency_code": "EUR",
        "currency_minor_unit": minor_unit,
    }
    return {
        "id": number,
        "name": name,
        "parent": 0,
        "type": "simple",
        "variation": "",
        "permalink": f"https://woo.example/product/p{number}/",
        "sku": f"W{number}",
        "short_description": "",
        "description": "",
        "prices": prices | more.pop("prices", {}),
        "price_html": "",
        "images": [],
        "categories": [],
        "attributes": [],
        "variations": [],
        "is_purchasable": True,
        "is_in_stock": True,
        "is_on_backorder": False,
    } | more


def store_api(products, *, folder="", has_plain_links=False):
    """Variations are listed only with type=variation, and a page holds 100 at most."""

    def answer(request):
        asked = request.query
        if has_plain_links:
            route = asked.get("rest_route", "") if request.route == f"{folder}/" else ""
        else:
            route = request.route.removeprefix(f"{folder}/wp-json")
        if not route.startswith("/wc/store/v1/products"):
            return (200, FRONT_PAGE, HTML) if request.route == f"{folder}/" else (404, b"")
        if (last := route.rpartition("/")[2]).isdecimal():
            return next(((200, each) for each in products if each["id"] == int(last)), (404, {}))
        wants_variations = asked.get("type") == "variation"
        found = [
            each
            for each in products
            if (each["type"] == "variation") == wants_variations
            and not each.get("is_unlisted")
            and str(each["parent"]) in asked.get("parent", str(each["parent"])).split(",")
            and asked.get("category") in (None, *(c["slug"] for c in each["categories"]))
        ]
        size, number = int(asked.get("per_page", 10)), int(asked.get("page", 1))
        if size > 100:
            return 400, {"code": "rest_invalid_param"}
        totals = {"X-WP-Total": len(found), "X-WP-TotalPages": -(-len(found) // size)}
        return 200, found[(number - 1) * size : number * size], totals

    return answer


def shopify(products):
    def answer(request):
        if request.route == "/products.json":
            return 200, {"products": products if request.query["page"] == "1" else []}
        return (200, FRONT_PAGE, HTML) if request.route == "/" else (404, b"")

    return answer
