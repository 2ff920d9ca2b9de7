"""Whether an item can be bought, from all the columns that speak of it."""

import re
from typing import NamedTuple

import polars as pl

from ingest._stock_words import NEGATION, _is_beside_the_point, any_of, words
from ingest.batches import _BETWEEN_CELLS
from ingest.values import fold, read_condition, read_stock, read_yes_or_no

# In the order of `read_availability`'s arguments.
FIELDS = ("availability", "quantity", "is_stock_managed", "is_sold_out", "status", "is_withdrawn")

_WITHDRAWN = any_of(
    """draft, deleted, removed, trash, trashed, disabled, inactive, deactivated, archived, paused,
    private, pending, future, scheduled, staging, hidden, offline, unpublished, withdrawn, expired,
    ended, delisted, suspended, borrador, eliminado, eliminada, borrado, papelera, desactivado,
    desactivada, deshabilitado, inactivo, inactiva, archivado, pausado, privado, pendiente, oculto,
    retirado, retirada, baja, caducado, brouillon, supprimé, corbeille, désactivé, inactif, archivé,
    en pause, privé, masqué, retiré, expiré, hors ligne, bozza, eliminato, cancellato, disattivato,
    disabilitato, inattivo, disattivo, archiviato, in pausa, sospeso, privato, nascosto, ritirato,
    scaduto, rascunho, excluído, removido, desativado, inativo, arquivado, expirado, entwurf,
    gelöscht, deaktiviert, inaktiv, archiviert, pausiert, privat, gesperrt, abgelaufen, concept,
    verwijderd, uitgeschakeld, inactief, gearchiveerd, gepauzeerd, verborgen, verlopen, utkast,
    borttagen, raderad, inaktiverad, arkiverad, pausad, dold, avpublicerad"""
)
_LISTED = any_of(
    """active, enabled, publish, published, public, live, visible, listed, unlisted, online, ok,
    approved, normal, for sale, on sale, sale, outlet, activo, activa, activado, habilitado,
    publicado, publicada, alta, en venta, a la venta, novedad, oferta, actif, activé, publié,
    en ligne, en vente, à vendre, attivo, abilitato, pubblicato, in vendita, ativo, ativado,
    à venda, aktiv, aktiviert, veröffentlicht, actief, ingeschakeld, gepubliceerd, te koop,
    aktiverad, publicerad, till salu"""
)
# WooCommerce writes -1 for a draft and 0 for a private product. Magento writes 2 for disabled.
_STATUS_CODES = {"1": True, "0": False, "-1": False, "2": False}
# The values of Google's `pause`.
_PAUSED = ("all", "ads")
_FLAGS = ("status", "is_sold_out", "is_withdrawn", "is_stock_managed")
_WOOCOMMERCE_STATUS = re.compile("publi[sce]|pubblicato|veroffentlicht")


class Availability(NamedTuple):
    in_stock: bool | None
    # The words that withdrew the item, and those that were not understood.
    withdrawn_by: str | None
    unread: str | None


def read_availability(
    availability: str | None,
    quantity: str | None,
    is_stock_managed: str | None,
    is_sold_out: str | None,
    status: str | None,
    is_withdrawn: str | None,
) -> Availability:
    """Any column that says sold out wins. Failing that, one that is not understood does."""
    is_counted = read_yes_or_no(is_stock_managed or "") is not False
    # Where nobody counts the stock, a zero means nothing. Words still do.
    counts = [cell for cell in _cells(quantity) if is_counted or cell[0].isalpha()]
    # A WooCommerce variation leaves the count to its parent.
    cells = [cell for cell in _cells(availability) + counts if cell != "parent"]
    stock = [(cell, read_stock(cell)) for cell in cells]
    withdrawn_by = next((c for c, said in stock if said is None and _is_listed(c) is False), None)
    if any(said for _, said in stock):
        # "Lager" and "Magazzino" head a count in one shop, and a warehouse's name in the next.
        places = set(filter(_is_beside_the_point, counts)) - set(_cells(availability))
        stock = [(cell, said) for cell, said in stock if said is not None or cell not in places]
    for cell in _cells(is_sold_out):
        if (flag := read_yes_or_no(cell)) is not False:
            stock.append((cell, False if flag else None))
    for cell in _cells(is_withdrawn):
        if flag := (fold(cell) in _PAUSED or read_yes_or_no(cell)):
            withdrawn_by = cell
        elif flag is None:
            stock.append((cell, None))
    for cell in _cells(status):
        if (is_listed := _is_listed(cell)) is False:
            withdrawn_by = cell
        elif is_listed is None and not read_condition(cell):
            stock.append((cell, read_stock(cell)))

    if any(meaning is False for _, meaning in stock):
        return Availability(False, withdrawn_by, None)
    unread = next((cell for cell, meaning in stock if meaning is None), None)
    return Availability(True if stock and not unread else None, withdrawn_by, unread)


class _AccessFlags:
    """Access writes -1 for true, so that is its meaning in a flag that is only ever 0 or -1."""

    def __init__(self) -> None:
        self._ruled_out: set[str] = set()

    def as_meant(self, field: str, header: str, column: pl.Series) -> pl.Series:
        if field not in _FLAGS or _WOOCOMMERCE_STATUS.search(fold(header)):
            return column
        if not column.drop_nulls().is_in(["0", "-1"]).all():
            self._ruled_out.add(column.name)
        return column if column.name in self._ruled_out else column.replace("-1", "1")


def with_condition_from_status(batch: pl.DataFrame) -> pl.DataFrame:
    """A column such as "Estado" is a condition in one shop and a status in the next."""
    if "status" not in batch:
        return batch
    worn = {
        text: cell
        for text in batch["status"].drop_nulls().unique()
        for cell in _cells(text)
        if read_condition(cell) not in (None, "new")
    }
    if not worn:
        return batch
    stated = pl.col("condition") if "condition" in batch else None
    found = pl.col("status").replace_strict(worn, default=None, return_dtype=pl.String)
    return batch.with_columns(condition=pl.coalesce(found, stated))


def _cells(text: str | None) -> list[str]:
    # WooCommerce puts an apostrophe before a minus, so that no spreadsheet takes it for a formula.
    cells = (cell.lstrip("'") for cell in (text or "").split(_BETWEEN_CELLS))
    return list(filter(None, cells))


def _is_listed(text: str) -> bool | None:
    if text.lstrip("-").replace(".", "").isdigit():
        return _STATUS_CODES.get(text.removesuffix(".0"))
    plain = words(text[:300])
    if NEGATION.search(plain) and (rest := NEGATION.sub("", plain).strip()):
        if _LISTED.fullmatch(rest):
            return False
    elif _WITHDRAWN.search(plain):
        return False
    return True if _LISTED.fullmatch(plain) else read_yes_or_no(text)
