"""One morning of invented listings. A racket is known in the tests by its SKU at shop a."""

from tests.two_shops import publish_two_shops

_COLUMNS = "sku title price shipping Shape Balance Weight Level Face Gender Age category"
_LISTINGS = """
a|start   |Nox Equation 2025           |90 |0|round  |low |360 g|Beginner|Fibreglass
a|old     |Nox Equation 2024           |70 |0|round  |low |360 g|Advanced|Fibreglass
a|small   |Nox Equation 2023           |70 |0|round  |low |     |        ||Junior
a|twin    |Head Evo 2025               |92 |0|round  |low |360 g|Beginner|Fibreglass
a|black   |Adidas Drive Black 2025     |60 |0|round  |low |365 g|Beginner|Carbon 3K
a|blue    |Adidas Drive Blue 2025      |61 |0|round  |low |365 g|Beginner|Carbon 3K
a|red     |Adidas Drive Red 2025       |62 |0|round  |low |365 g|Beginner|Carbon 3K
a|shipped |Joma Open 2025              |96 |6|round  |low |360 g|Beginner|
a|unsaid  |Joma Master 2025            |99 | |round  |    |360 g|Beginner|
a|ancient |Dunlop Impact 2020          |80 |0|round  |low |360 g|        |Fibreglass
a|dear    |StarVie Arkos 2025          |190|0|round  |low |360 g|Beginner|Fibreglass
a|unrated |Varlion Avant 2025          |88 |0|round  |low |360 g|        |Carbon 18K
a|heavy   |Wilson Blade 2025           |110|0|round  |low |385 g|        |
a|expert  |Siux Trilogy 2025           |85 |0|round  |low |360 g|Advanced|Fibreglass
a|disputed|Siux Diablo 2025            |86 |0|round  |low |360 g|Beginner|Fibreglass
b|disputed|Siux Diablo 2025            |87 |0|       |    |     |Advanced|
a|silent  |Babolat Reflex 2025         |45 |0|       |    |     |        |
a|junior  |Head Speed Jr 2025          |80 |0|round  |low |360 g|Beginner|Fibreglass
a|aged    |Head Flash 2025             |70 |0|round  |low |     |Beginner|||8-12 years
a|filed   |Head Zephyr 2025            |60 |0|round  |    |     |        ||||Palas > Niños
a|misfiled|Head Delta 2025             |250|0|diamond|    |370 g|        ||||Palas > Niños
a|everyone|Head Radical 2025           |250|0|       |    |     |        ||Hombre, Mujer, Junior
a|feather |Babolat Alioth 2025         |60 |0|       |    |280 g|        |
a|woman   |Bullpadel Flow Mujer 2025   |250|0|       |    |     |        |
a|hers    |Bullpadel Wonder 2025       |250|0|       |    |     |        ||Mujeres
a|coello  |Head Coello Pro 2025        |300|0|       |    |     |        |
a|bold    |Joma Slam 2025              |140|0|diamond|high|360 g|Beginner|Fibreglass
a|third   |Bullpadel Vertex 03 2023    |200|0|diamond|high|     |Advanced|
a|fourth  |Bullpadel Vertex 04 2024    |220|0|diamond|high|     |Advanced|
a|fifth   |Bullpadel Vertex 05 2025    |240|0|diamond|high|     |Advanced|
"""


def build_market(workspace):
    publish_two_shops(workspace, _COLUMNS, _LISTINGS)
