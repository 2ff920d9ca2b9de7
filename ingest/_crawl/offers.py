"""What one schema.org offer says, as the cells of a table feed."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from ingest._crawl.page import ShopPage
from ingest._web.structured_data import STRUCK_PRICE, Node, nodes, term, texts, types
from ingest.batches import tidy
from ingest.prices import read_price
from warehouse.settings.feeds import FeedSettings

_IN_STOCK = {"instock", "limitedavailability", "onlineonly"}
_NOT_IN_STOCK = {
    *("outofstock", "soldout", "discontinued", "instoreonly", "reserved"),
    *("preorder", "presale", "backorder", "madetoorder"),
}
_DOUBTS = {
    "struck_out": "its markup gives the price that the page strikes out",
    "without_tax": "its price is without tax",
    "starting_price": "it gives only the lowest of a range of prices",
}
_MOST_PRICES = 20
_LIST_PRICES = {"strikethroughprice", "listprice", "msrp", "srp"}
_CHARGED_PRICES = {"", "saleprice", "regularprice"}
# A price for members, for a month, or for 100 g.
_NOT_FOR_EVERYONE = ("validformembertier", "billingduration", "billingincrement")


class UnsureError(Exception):
    """The page has a product, and no price that can be relied on. The message says why."""


@dataclass(frozen=True)
class _Amount:
    cents: int
    unit: str

    def __str__(self) -> str:
        return f"{Decimal(self.cents).scaleb(-2)} {self.unit}".strip()


@dataclass(frozen=True)
class OfferReader:
    page: ShopPage
    feed: FeedSettings
    # Of markup that had to be mended: the only prices that may be believed.
    whole_prices: frozenset[str] | None

    def offers(self, product: Node) -> Iterator[Node]:
        """Each single offer, with what its `AggregateOffer` says of all of them."""
        for offer in nodes(product.get("offers")):
            shared = {key: offer[key] for key in ("pricecurrency", "itemcondition") if key in offer}
            inner = [shared | each for each in nodes(offer.get("offers"))]
            yield from filter(_is_for_one_buyer, inner or [offer])

    def cells(self, offer: Node, has_others: bool) -> dict[str, str]:
        if len(nodes(offer.get("pricespecification"))) > _MOST_PRICES:
            raise UnsureError("one offer has several prices")
        specifications = list(filter(_is_for_one_buyer, nodes(offer.get("pricespecification"))))
        charged = [each for each in specifications if _price_type(each) in _CHARGED_PRICES]
        source, regular = self._source(offer, charged)
        price = self._price(source)
        doubt = self.page.printed.doubt(price.cents)
        # A "from" price is that of the cheapest variant.
        if doubt and not (has_others and doubt == "starting_price"):
            raise UnsureError(_DOUBTS[doubt])
        struck = [each for each in specifications if _price_type(each) in _LIST_PRICES]
        olds = [self._amounts(each, "price") for each in struck] + [
            self._amounts(offer, STRUCK_PRICE)
        ]
        stock = term(first(offer, "availability")) or ("" if has_others else self.page.stock)
        cells = {
            "price": str(price),
            "currency": first(source, "pricecurrency") or first(offer, "pricecurrency"),
            "list_price": next((str(a) for old in olds for a in old if a.cents > price.cents), ""),
            "availability": "yes"
            if stock in _IN_STOCK
            else "no"
            if stock in _NOT_IN_STOCK
            else stock,
            "shipping": self._shipping(offer),
        }
        starts = first(source, "validfrom")
        ends = first(source, "validthrough", "pricevaliduntil") or first(offer, "pricevaliduntil")
        if regular:
            sale = {"sale_price": str(price), "sale_starts": starts, "sale_ends": ends}
            return cells | sale | {"price": str(regular)}
        # Many templates never move this date on, so a price that the page prints outlasts it.
        if (starts or ends) and not self.page.printed.shows(price.cents):
            cells |= {"offer_starts": starts, "offer_ends": ends}
        return cells

    def _source(self, offer: Node, charged: list[Node]) -> tuple[Node, _Amount | None]:
        """The node that states the price, and the regular price if that one is a sale's."""
        taxed = [each for each in charged if not _lacks_tax(each)]
        untaxed = {a for each in charged if _lacks_tax(each) for a in self._amounts(each, "price")}
        own = self._amounts(offer, "price")
        if not taxed and (_lacks_tax(offer) or (untaxed and own <= untaxed)):
            raise UnsureError("its price is without tax")
        is_range = "aggregateoffer" in types(offer) or "lowprice" in offer or "highprice" in offer
        if is_range:
            low, high = (self._amounts(offer, key) for key in ("lowprice", "highprice"))
            if len(own | low | high) > 1 or not (
                own or (low and high) or first(offer, "offercount") == "1"
            ):
                raise UnsureError("it gives a range of prices")
            return offer | {"price": texts(offer, "price", "lowprice", "highprice")}, None
        if not taxed or (texts(offer, "price") and not (own & untaxed or _lacks_tax(offer))):
            return offer, None
        cheapest, *others = sorted(taxed, key=lambda each: self._price(each).cents)
        dearer = {self._price(each) for each in others} - {self._price(cheapest)}
        is_sale = _price_type(cheapest) == "saleprice" or texts(cheapest, "validthrough")
        if len(dearer) > 1 or (dearer and not is_sale):
            raise UnsureError("one offer has several prices")
        return cheapest, next(iter(dearer), None)

    def _price(self, source: Node) -> _Amount:
        amounts = self._amounts(source, "price")
        if len({amount.cents for amount in amounts}) > 1:
            raise UnsureError("one offer has several prices")
        if not amounts:
            stated = tidy(first(source, "price"))[:20]
            is_zero = not stated.strip("0.,")
            raise UnsureError("it states no price" if is_zero else "its price cannot be read")
        return max(amounts, key=lambda amount: amount.unit)

    def _amounts(self, source: Node, key: str) -> set[_Amount]:
        found = (self._amount(text) for text in texts(source, key) if self._is_whole(text))
        return {amount for amount in found if amount and amount.cents}

    def _amount(self, text: str) -> _Amount | None:
        """schema.org asks for a point, and yet shops write 1.299 for more than a thousand."""
        price = read_price(tidy(text))
        cents = price.cents(self.feed.decimal_mark) if price else None
        if price and cents is None:
            shown = [
                c for c in (price.with_point, price.with_comma) if c and self.page.printed.shows(c)
            ]
            # A page that prints 1.299 shows both readings, and one that prints 199.95 only one.
            cents = shown[0] if len(shown) == 1 else None
        return _Amount(cents, price.unit or "") if price and cents is not None else None

    def _is_whole(self, text: str) -> bool:
        if self.whole_prices is None:
            return True
        return read_price(text) in map(read_price, self.whole_prices)

    def _shipping(self, offer: Node) -> str:
        """Known only if each rate that may apply is the same, and none is for a region."""
        rates = set()
        for details in nodes(offer.get("shippingdetails")):
            places = nodes(details.get("shippingdestination"))
            countries = {
                name.upper() for place in places for name in names(place, "addresscountry")
            }
            if self.feed.country and countries and self.feed.country not in countries:
                continue
            if any(
                set(place) & {"addressregion", "postalcode", "postalcoderange"} for place in places
            ):
                continue
            for rate in nodes(details.get("shippingrate")):
                amount = self._amount(first(rate, "value"))
                rates.add(amount and _Amount(amount.cents, amount.unit or first(rate, "currency")))
        return str(rates.pop() or "") if len(rates) == 1 and self.whole_prices is None else ""


def first(node: Node, *keys: str) -> str:
    return next((text.strip() for text in texts(node, *keys) if text.strip()), "")


def names(node: Node, key: str) -> list[str]:
    """A brand, a category or a country is a text, or a thing with a name."""
    return texts(node, key) + [first(each, "name") for each in nodes(node.get(key))]


def _price_type(specification: Node) -> str:
    return term(first(specification, "pricetype"))


def _lacks_tax(node: Node) -> bool:
    return term(first(node, "valueaddedtaxincluded")) in ("false", "0")


def _is_for_one_buyer(node: Node) -> bool:
    least = [first(each, "minvalue", "value") for each in nodes(node.get("eligiblequantity"))]
    units = [first(each, "value") for each in nodes(node.get("referencequantity"))]
    return not (
        any(key in node for key in _NOT_FOR_EVERYONE)
        or any(count not in ("", "0", "1", "1.0") for count in least + units)
        or types(node) & {"deliverychargespecification", "paymentchargespecification"}
        or term(first(node, "pricecomponenttype")) in ("installment", "subscription", "downpayment")
        or term(first(node, "eligiblecustomertype")) in ("business", "reseller")
        or term(first(node, "businessfunction")) not in ("", "sell")
    )
