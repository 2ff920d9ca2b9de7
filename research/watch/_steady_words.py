"""A listed page's line without its clocks and counters, which change when nothing has."""

import re

from ingest._reader.tokens import fold

# In lower case, without accents: English, Spanish, Portuguese, French, Italian and German.
_MONTHS = (
    "jan|january|janeiro|janv|janvier|januar|ene|enero|gen|gennaio|feb|february|febrero|febbraio"
    "|februar|fev|fevr|fevereiro|fevrier|mar|march|marzo|marco|mars|marz|apr|april|aprile|abr|abril"
    "|avr|avril|may|mayo|maio|mai|mag|maggio|jun|june|junio|junho|juin|juni|giu|giugno|jul|july"
    "|julio|julho|juil|juillet|juli|lug|luglio|aug|august|agosto|aout|sep|sept|september|septiembre"
    "|setembro|septembre|settembre|oct|october|octubre|octobre|outubro|ott|ottobre|okt|oktober|nov"
    "|november|noviembre|novembro|novembre|dec|december|decembre|dic|diciembre|dicembre|dez"
    "|dezembro|dezember"
)
_DAYS = (
    "(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|lunes|martes|miercoles|jueves|viernes"
    "|sabado|domingo|(segunda|terca|quarta|quinta|sexta)-feira|(lun|mar|mercre|jeu|vendre|same)di"
    "|dimanche|(lune|marte|mercole|giove|vener)di|sabato|domenica|mittwoch"
    "|(mon|diens|donners|frei|sams|sonn)tag|today|yesterday|just\\ now|hoy|ayer|hoje|ontem"
    "|aujourd'hui|hier|oggi|ieri|heute|gestern|[ap]\\.?m|uhr|utc|gmt|ces?t"
    "|ago|hace|ha|il\\ y\\ a|fa|vor"
)
_SPANS = (
    r"m?s|h|(sec(ond)?|segund|sekund|min(ut)?|hour|hor|heure|or|stund|day|dia|jour|giorn|tag|week"
    r"|seman|semaine|settiman|woch|month|mes|mois|monat)([aeio]?s?|en)"
)
_COUNTED = (
    r"(view|vis(it|ta|ualiza|ualizza)|vue|aufruf|besuch|comm?ent|kommentar|reader|lector|leitor"
    r"|lecteur|lettor|leser|user|usuari|utilisat|utent|member|miembro|follower|subscriber)\w*"
    r"|hits?|likes?|shares?|votes?|online|people|persons?|personas?"
    r"|times|ve[cz]es|fois|volte|mal"
)
_PRICE = r"price|precio|preco|prix|prezzo|preis|pvp|rrp"
_MONEY = r"[€$£]|(eur|euros?|usd|gbp|chf|kr|sek)\b"

# The first alternative that fits a place wins.
_PIECE = re.compile(
    rf"""
    (?P<moment>
        \d{{4}}-\d\d-\d\d(t[\d:.+z-]+)? | \d\d?[./-]\d\d?[./-]\d{{2,4}} | \d\d?[:h]\d\d(:\d\d)?
        | \d\d?(\.\d\d)?\ ?(uhr|[ap]\.?m)\b
        | \b(\d\d?(st|nd|rd|th|er|o|\.)?\ (de\ |of\ )?)?({_MONTHS})\b\.?
            (\ \d\d?(st|nd|rd|th)?\b(?!:))?(,?\ (de\ )?\d{{4}}\b)?
        | \b({_DAYS})\b | \b(\d[\d.,]{{0,9}}\ ?|(an?|one|un[ae]?|uma?|eine[mr])\ )({_SPANS})\b
    )
    | (?P<fact>
        ({_MONEY}|\b({_PRICE}):?)\ ?\d[\d.,]*
        | \d[\d.,]{{0,12}}\ ?({_MONEY}|%|/\ ?(5|10|100)\b|(gr?|grams?|[cm]m)\b)
    )
    | (?P<counter>
        \d[\d.,\ ]{{0,12}}[km]?\ ({_COUNTED})\b | \b({_COUNTED})\W{{1,3}}\d[\d.,]*k?
        | \b(?=[a-f]{{0,40}}\d)[\da-f]{{8,}}\b
    )
    | (?P<name> \b20\d\d\b | \b\d+[.,]\d\d?\b(?![.,]\d) | \b\d{{1,2}}k\b | [^\W\d]\w* )
    | (?P<figure> \d([\d.,]*\d)? )
    """,
    re.VERBOSE,
)
# "Vertex 04" is a name, and "Online now: 12" a counter.
_GENERATION = re.compile(r"\b([A-Z]\w+) (\d\d?)\b(?![:./,-]\d|\ ?°)")


def steady_words(line: str) -> tuple[str, ...]:
    """Prices, measures, scores, seasons and generations stay. Any other figure is a counter."""
    plain = fold(line)
    generations = {(fold(word), number) for word, number in _GENERATION.findall(line)}
    kept: list[str] = []
    for piece in _PIECE.finditer(plain):
        is_generation = bool(kept) and (kept[-1], piece[0]) in generations
        if piece["fact"] or piece["name"] or (piece["figure"] and is_generation):
            kept.append(piece[0])
    return tuple(kept)
