"""A drawing of each sample racket, in place of a shop's photo."""

import zlib
from xml.sax.saxutils import escape

from padelscout.demo.market.rackets import BRANDS, Racket

_HEADS = {
    "round": "M200 22C268 22 306 70 306 128S262 232 200 232 94 186 94 128 132 22 200 22Z",
    "teardrop": "M200 18C266 18 304 60 304 116 304 176 254 238 200 238S96 176 96 116"
    "C96 60 134 18 200 18Z",
    "diamond": "M200 18C256 18 300 38 304 96 308 156 256 238 200 238S92 156 96 96"
    "C100 38 144 18 200 18Z",
}
# One for each brand, so that its rackets look related.
_PATTERNS = (
    '<path d="M80 190 320 60v38L80 228zM80 172 320 42v8L80 180z"/>',
    '<path d="m232 10-92 124h50l-30 110 104-140h-54l42-94z"/>',
    '<path d="m80 70 120 84 120-84v40l-120 84-120-84z"/>',
    '<circle cx="200" cy="236" r="86"/><circle cx="200" cy="236" r="104" opacity=".4"/>',
    '<circle cx="248" cy="84" r="52"/><path d="M80 176h240v7H80z"/>',
    '<path d="M80 150q60-60 120-10t120-30v36q-60 80-120 30T80 186z"/>',
)
_HOLES = "".join(
    f'<circle cx="{200 + 20 * column}" cy="{124 + 20 * row}" r="4"/>'
    for row in range(-3, 4)
    for column in range(-3, 4)
    if row**2 + column**2 < 14
)


def path(racket: Racket) -> str:
    return f"photos/{racket.slug}.svg"


def draw(racket: Racket) -> str:
    seed = zlib.crc32(f"{racket.number} {racket.name}".encode())
    hue = seed % 360
    is_pale = racket.core == "soft" or seed % 5 == 0
    face = f"hsl({hue},22%,88%)" if is_pale else f"hsl({(hue + 200) % 360},24%,17%)"
    accent = f"hsl({hue},74%,54%)"
    ink = "#1b1e24" if is_pale else "#fff"
    head = _HEADS[racket.shape]
    wraps = "".join(f"M187 {y}l26-7" for y in range(318, 380, 11))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400" width="400" height="400">'
        f"<title>{escape(racket.full_name)} (a sample drawing)</title>"
        f'<clipPath id="face"><path d="{head}"/></clipPath>'
        '<path d="M128 196q54 52 59 108h26q5-56 59-108l-38 26-34 54-34-54z" fill="#272b33"/>'
        f'<path d="{head}" fill="{face}"/>'
        f'<g clip-path="url(#face)" fill="{accent}">{_PATTERNS[BRANDS.index(racket.brand)]}</g>'
        f'<path d="{head}" fill="none" stroke="#272b33" stroke-width="8"/>'
        f'<g fill="#f4f4f2" stroke="#0005">{_HOLES}</g>'
        f'<text x="200" y="49" fill="{ink}" font-family="sans-serif" font-size="13" '
        f'font-weight="700" letter-spacing="3" text-anchor="middle">{racket.brand.upper()}</text>'
        '<rect x="187" y="300" width="26" height="82" rx="3" fill="#363b45"/>'
        f'<path d="{wraps}" stroke="#fff3" stroke-width="1.5"/>'
        f'<path d="M186 298h28v7h-28zM184 379h32v8h-32z" fill="{accent}"/>'
        "</svg>\n"
    )
