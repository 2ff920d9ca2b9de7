"""One morning of invented listings. A racket is known in the tests by its SKU at shop a."""

from tests.two_shops import publish_two_shops

_COLUMNS = "sku title price shipping Shape Balance Weight Core Face gtin availability"
_LISTINGS = """
a|fifth   |Bullpadel Vertex 05 2025 |240|0|diamond |high  |365-375 g|Hard EVA|Carbon 12K
a|fourth  |Bullpadel Vertex 04 2024 |170|9|diamond |medium|360-375 g|EVA     |Carbon 3K
a|third   |Bullpadel Vertex 03 2023 |120|0|diamond |      |         |        |||out of stock
a|model   |Nox Equation 2025        |200|0|round   |low   |345-360 g|Soft EVA|Fibreglass
a|copy    |Joma Open 2025           |150| |round   |low   |350-360 g|Soft EVA|Fibreglass
a|vague   |Joma Master 2025         |110|0|round   |low   |345-360 g|EVA     |Fibreglass
a|heavier |Wilson Blade 2025        |110|0|round   |low   |380 g    |Soft EVA|Fibreglass
a|ancient |Dunlop Impact 2020       |110|0|round   |low   |345-360 g|Soft EVA|Fibreglass
a|junior  |Head Speed Jr 2025       |110|0|round   |low   |345-360 g|Soft EVA|Fibreglass
a|twin    |Head Evo 2025            |110|0|round   |low   |345-360 g|Soft EVA|Fibreglass|96385074
a|twin2   |Head Evo 2025            |111|0|round   |low   |345-360 g|Soft EVA|Fibreglass|73513537
a|disputed|Siux Diablo 2025         |110|0|round   |low   |345-360 g|Soft EVA|Fibreglass
b|disputed|Siux Diablo 2025         |112|0|diamond |      |370-380 g|        |
a|before  |Siux Diablo 2024         |110|0|round   |low   |         |        |
a|doubted |Varlion Avant 2025       |105|0|round   |low   |345-360 g|Soft EVA|Fibreglass
b|doubted |Varlion Avant 2025       |260|0|        |      |         |        |
a|frank   |StarVie Arkos 2025       |100|0|teardrop|medium|         |Foam    |Carbon 6K
a|shipped |Babolat Reflex 2025      |85 |8|teardrop|medium|         |Foam    |Carbon 6K
a|undated |Adidas Drive             |90 |0|round   |      |360 g    |        |
a|feather |Babolat Alioth 2025      |60 |0|round   |low   |200 g    |        |
a|bare    |Head Delta 2025          |95 |0|        |      |         |        |Carbon
a|silent  |Head Radical 2025        |45 |0|        |      |         |        |
"""
# Enough ordinary rackets to make a field.
_LINES = "Hack Neuron Flow Ionic Indiga Elite Pearl Wonder Xplo Sniper"
_LISTINGS += "".join(
    f"a|{line}{edition}|Bullpadel {line} {edition} 2025|{price}|0|diamond|high|360-375 g\n"
    for line, price in zip(_LINES.split(), range(130, 230, 10), strict=True)
    for edition in ("Pro", "Comfort")
)


def build_market(workspace):
    publish_two_shops(workspace, _COLUMNS, _LISTINGS, "<i>B</i> & Co")
