"""Know a waiting room, or a notice that the site is down, when it is served as an ordinary page."""

import re

from ingest._reader.tokens import fold
from research.pages import Page

_LONGEST_NOTICE = 1200
# In lower case, without accents.
_PHRASES = (
    # English
    r"((down|closed|offline) for |under(going)? |in )?((scheduled|planned|routine) )?maintenance"
    r"( mode)?|(we'll |we will )?be (right back|back (\w+ )?(soon|shortly|online|up|in \w+))"
    r"|back (soon|shortly)|(virtual )?waiting room|you('re| are) (\w+ )?in (the |a )?(line|queue)"
    r"|(place|position|number) in (the )?(line|queue)|estimated wait|please wait|hold tight"
    r"|(temporarily|currently|briefly|service) (unavailable|offline|closed|down)|too many \w+"
    r"|(high|heavy) (traffic|demand|volume)|(try again|come back|check back) (later|soon|in \w+)"
    r"|under construction|coming soon|(updating|upgrading) (our|the) (site|website|store|shop)"
    r"|(page )?not found|bad gateway|server error|something went wrong|database connection"
    r"|(will|we'll) return (soon|shortly)|(it is|it's|wait) your turn|placed in (a|the) queue"
    r"|account (has been )?suspended|sorry for (the|any) inconvenience|for your patience",
    # Spanish
    r"(en )?mantenimiento( programado)?|(volve(re)?mos|vuelve|de vuelta) (\w+ )?(pronto|en \w+)"
    r"|sala de espera|(estas?|posicion|turno) en (la )?(cola|fila)|(cola|fila) virtual"
    r"|tiempo (estimado )?de espera|fuera de servicio|no (esta )?disponible|en construccion"
    r"|intent\w+ (de nuevo|mas tarde)|disculp\w+ las molestias|pagina no encontrada",
    # Portuguese
    r"(em )?manutencao|volta(re)?mos (ja|em breve|logo)|fila de espera|esta na fila|indisponivel"
    r"|tente (novamente|mais tarde)|em construcao|pagina nao encontrada",
    # French
    r"en maintenance|(salle|file|temps) d'attente|(de retour|revenons) (\w+ )?(bientot|vite|dans)"
    r"|bientot de retour|indisponible|veuillez (patienter|reessayer)|page (introuvable|non trouvee)"
    r"|en (construction|travaux)",
    # Italian
    r"(in )?manutenzione|torn(iamo|eremo) (\w+ )?(presto|subito|a breve)|(sala|tempo) d(i |')attesa"
    r"|sei in (coda|fila)|non (e )?disponibile|riprova piu tardi|pagina non trovata",
    # German
    r"wartung(s\w+)?|gewartet|warte(raum|schlange|zeit|bereich)|nicht (erreichbar|verfugbar)"
    r"|(gleich|bald|in kurze) (wieder \w+|zuruck)|spater (erneut|noch)|seite nicht gefunden",
    # Dutch and Swedish
    r"(in )?onderhoud\w*|wacht(rij|kamer)|zo terug|niet beschikbaar|underhall\w*|vantrum"
    r"|snart tillbaka",
)
_NOTICE = re.compile(rf"\b({'|'.join(_PHRASES)})\b")
_SITE = re.compile(r"\b((web)?site|siti?o( web)?|web|(web)?seite|shop|store|tienda|loja|this)\b")
_RACKET = re.compile(r"\b(rac(k|qu)et|palas?\b|raquet|racchett)|schlager")
_TITLE_MARKS = re.compile(r" [|·•-] ")


def may_be_notice(page: Page) -> bool:
    """It is short and undated, and has a notice's words. So may an article."""
    if len(page.text) > _LONGEST_NOTICE or page.page_date:
        return False
    return _NOTICE.search(fold(f"{page.title}\n{page.text}")) is not None


def is_notice(page: Page) -> bool:
    """It is short, its headline is little but such words, and it does not speak of a racket."""
    if len(page.text) > _LONGEST_NOTICE or _RACKET.search(fold(page.text)):
        return False
    headlines = [*_TITLE_MARKS.split(page.title), page.text.partition("\n")[0]]
    # A dated page under one word, such as "Maintenance", is an article.
    return any(_is_mostly_notice(one) for one in headlines if " " in one or not page.page_date)


def _is_mostly_notice(headline: str) -> bool:
    words = _SITE.sub("", fold(headline))
    rest = _NOTICE.sub("", words)
    return 3 * len(re.findall(r"\w", rest)) < len(re.findall(r"\w", words))
