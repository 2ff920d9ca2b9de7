"""The headers that Awin, CJ, TradeTracker and Daisycon give their columns, and the plain ones."""

from collections.abc import Mapping

from ingest.headers import Dialect
from ingest.values import fold

_COMMISSION = """commission, commission amount, commission amount amount, publisher commission,
    pub commission amount pub currency, pub commission amount usd, affiliate commission,
    commissie, vergoeding, provision, comisión, commissione, comissão"""
_SALE_AMOUNT = """sale amount, sale amount amount, sale amount pub currency, order amount,
    order value, revenue, orderbedrag, orderwaarde, omzet, bestellwert, warenkorbwert,
    importe del pedido, importe de la venta"""

DIALECT = Dialect(
    {
        "id": """affiliatemarketing id, commission id, transaction id, id, action id, transactie id,
            transaktions id, id de transacción, transaction, order id""",
        # Daisycon's export gives the transaction's id, and beside it that of each product in it.
        "part": "part id, id",
        "original": "original id, original action id",
        "date": """transaction date, event date, registration date, date, sale date, posting date,
            registratiedatum, transactiedatum, datum, fecha, fecha de registro, data""",
        "validated": """validation date, approval date, assessment date, beoordelingsdatum,
            goedkeuringsdatum""",
        "modified": "last modified, modified, updated, posting date",
        "status": """commission status, action status, transaction status, status, estado, statut,
            stato""",
        "commission": _COMMISSION,
        # The table reader guards a feed's price: its currency, its decimals, a file cut inside it.
        "price": _COMMISSION,
        "list_price": _SALE_AMOUNT,
        "currency": """commission currency, commission amount currency, currency, currency code,
            pub currency, valuta, währung, moneda, devise""",
        "reference": """click ref, click refs click ref, click reference, sid, shopper id, subid,
            subid 1, reference, racket, referentie, referenz, referencia""",
        "advertiser": """advertiser name, advertiser, program name, programme name, program,
            programme, merchant, merchant name, shop, site name, campaign name, campaign,
            adverteerder, programma, campagne, kampagne, anunciante, campaña""",
        "advertiser_id": "advertiser id, advertiser cid, program id, campaign id",
        "network": "network",
    },
    attributes="network",
    required=("id", "date", "status", "commission"),
)

# A network is known by a header that only it gives a field. The first that fits decides.
_MARKS = (
    ("daisycon", "id", "affiliatemarketing id"),
    ("awin", "status", "commission status"),
    ("cj", "id", "commission id"),
    ("cj", "reference", "sid, shopper id"),
    ("awin", "reference", "click ref, click refs click ref"),
    ("daisycon", "reference", "subid, subid 1"),
    ("tradetracker", "date", "registration date, registratiedatum, fecha de registro"),
    ("tradetracker", "advertiser", "campaign, campaign name, campagne, kampagne, campaña"),
)


def network_of(headers: Mapping[str, str]) -> str | None:
    """From the header that each field was found under."""
    for network, field, marks in _MARKS:
        if fold(headers.get(field, "")) in map(fold, marks.split(",")):
            return network
    return None
