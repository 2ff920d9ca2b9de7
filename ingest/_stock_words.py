"""What a shop's phrase says of its stock, in the manual's eight languages.

One sold-out phrase is enough for "no". For "yes" every word must be known, because the word that
is not may be the "later" of "available later".
"""

import re
import unicodedata

_IN_STOCK = """
    in stock, stock, available, limited availability, online only, left, remaining, last units,
    last items, last one, low stock, limited stock, ready to ship,
    while stocks last, can be backordered,
    en stock, disponible, disponibles, existencias, en existencias, en inventario, queda, quedan,
    última unidad, últimas unidades, hasta agotar existencias, puede reservarse,
    derniers articles, dernières pièces, plus que, peut être commandé, bientôt épuisé,
    disponibile, disponibili, disponibilità immediata, in magazzino, pronta consegna, ultimi pezzi,
    ultimo pezzo, disponível, disponíveis, em stock, estoque, em estoque, no estoque,
    auf lager, am lager, lagernd, lieferbar, verfügbar, vorrätig, versandfertig, erhältlich,
    op voorraad, voorraad, voorradig, leverbaar, beschikbaar, i lager, på lager, tillgänglig, kvar,
    unlimited, infinite, ilimitado, ilimitada, illimité, illimitée, illimitato, illimitata,
    unbegrenzt, onbeperkt, obegränsad, obegränsat
"""
_SOLD_OUT = """
    out of stock, oos, sold out, unavailable, not available, not in stock, no stock,
    no availability, agotado, agotada, agotados, agotadas, fuera de stock, rotura de stock,
    sin disponibilidad, épuisé, épuisée, épuisés, rupture, en rupture, hors stock, indisponible,
    plus disponible, plus en stock, plus de stock, esaurito, esaurita, esauriti, esaurite,
    terminato, indisponibile, esgotado, esgotada, indisponível, fora de stock, fora de estoque,
    rutura, ruptura, ausverkauft, vergriffen, uitverkocht, slut, slutsåld, slutsålt
"""
# What can be ordered but not sent today is not in stock. Unlike "not sold out", the opposite of
# one of these does not say that it is.
_NOT_TODAY = """
    sold, discontinued, end of life, preorder, pre order, presale, pre sale, backorder, back order,
    on backorder, backordered, back ordered, on order, to order, on request, special order,
    coming soon, available soon, back soon, in stock soon,
    restocking, awaiting stock, notify me, in store only, reserved,
    preventa, pre venta, próximamente, bajo pedido, sobre pedido, por encargo, reserva, reservar,
    en reposición, descatalogado, descatalogada, vendido, vendida, avísame,
    précommande, pré commande, sur commande, bientôt, prochainement, réapprovisionnement, réassort,
    vendu, in arrivo, preordine, su ordinazione, su richiesta, ordinabile, prenotabile,
    prossimamente, fuori produzione, pré venda, sob encomenda, por encomenda, em breve, brevemente,
    descontinuado, vorbestellung, vorbestellbar, vorbestellen, nachbestellt, nachbestellung,
    lieferrückstand, auf anfrage, demnächst, bald, in kürze, nabestelling, voorbestelling,
    in bestelling, op aanvraag, binnenkort, restnoterad, beställningsvara, förbeställning,
    förhandsboka, kommer snart, utgått, utgången
"""
_NOT = """
    no, not, never, none, without, zero, sin, non, pas, sans, aucun, senza, não, sem, nicht, kein,
    keine, niet, geen, ej, inte, inget
"""
_ALMOST = "almost, nearly, casi, presque, quasi, quase, fast, bijna, nästan"
_HARMLESS = """
    yes, is, item, items, product, unit, units, pcs, only, few, low, limited, now, currently, yet,
    order soon, longer, online,
    immediately, more than, sí, hay, está, producto, artículo, unidad, unidades,
    uds, ud, solo, pocas, poco, bajo, limitado, ya, ahora, inmediato, más de, oui, est, produit,
    article, articles, pièces, encore, faible, limité, immédiatement, prodotto, articolo, pezzi,
    più, subito, sim, produto, artigo, apenas, poucas, ja, artikel, stück, stk, sofort, nur, noch,
    mehr, wenige, stuks, direct, nog, slechts, meer, uit, beperkt, beperkte, finns, st, få, endast
"""
_DELIVERY = """
    ships, shipped, shipping, delivery, dispatched, envío, entrega, recíbelo, livraison, expédié,
    expédition, spedizione, consegna, lieferzeit, lieferung, versand, levertijd, verzonden,
    morgen in huis, leverans, leveranstid, skickas
"""
_LONG_WAIT = re.compile(
    r"\b(?:week|month|semana|mes\b|meses|semaine|mois|settiman|mes[ei]\b|woche|monat|weken|maand"
    r"|veck|manad|from\b|partir|dal\b|ab\b|vanaf|fran\b|\d{2,} ?(?:d|t|j|g|w|business|arbets))"
)


def words(text: str) -> str:
    """Words without case or accents, with "|" where punctuation parts two clauses."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    parted = re.sub(r"[,.;:!?()\[\]/–—]|\s-\s", "|", plain.casefold())
    return " ".join(re.findall(r"(?<!\w)-\d+|[^\W_]+|\|", parted))


def _phrases(listed: str) -> list[str]:
    return [words(phrase) for phrase in listed.split(",")]


def any_of(listed: str) -> re.Pattern[str]:
    """Finds one of these phrases, the longest first, in the result of `words`."""
    return re.compile(rf"\b(?:{'|'.join(sorted(_phrases(listed), key=len, reverse=True))})\b")


NEGATION = any_of(_NOT)
# Each phrase becomes a letter, and the letters are read.
_KINDS = {
    "Y": _IN_STOCK,
    "S": _SOLD_OUT,
    "W": _NOT_TODAY,
    "N": _NOT,
    "A": _ALMOST,
    "D": _DELIVERY,
    "": _HARMLESS,
}
_LETTERS = {phrase: letter for letter, listed in _KINDS.items() for phrase in _phrases(listed)}
_LETTERS |= {phrase.replace(" ", ""): letter for phrase, letter in _LETTERS.items()} | {"|": "|"}
_PHRASE = re.compile(any_of(",".join(_KINDS.values())).pattern + r"|\S+")


def read_stock_phrase(text: str) -> bool | None:
    plain = words(text[:300])
    letters = "".join(map(_letter, _PHRASE.findall(plain)))
    letters = re.sub("[NA]S", "Y", letters)
    if re.search(r"S|(?<!N)W|[N0]Y|Y\|?[N0]\|*$|^[N0]\|*$", letters):
        return False
    if not _LONG_WAIT.search(plain):
        # "In stock, ships in 24 hours". A delivery time alone says nothing of stock.
        letters = (
            letters.partition("D")[0] + "N" * letters.count("N") if "D" in letters else letters
        )
    return True if re.fullmatch(r"Y+1?|Y*1Y+", letters.replace("|", "")) else None


def _is_beside_the_point(text: str) -> bool:
    """Whether a text neither counts units nor has a word on stock or on a wait, as "Hall 3"."""
    plain = words(text[:300])
    letters = set(map(_letter, _PHRASE.findall(plain)))
    return text[0].isalpha() and letters <= {"?", "|", "1", ""} and not _LONG_WAIT.search(plain)


def _letter(phrase: str) -> str:
    if re.fullmatch(r"-?[0-9]{1,3}", phrase):
        return "1" if int(phrase) > 0 else "0"
    return _LETTERS.get(phrase, "?")
