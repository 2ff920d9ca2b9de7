"""The rackets that show something in particular. Tests ask for them by these names."""

from padelscout.demo.market.rackets import racket

CASES = {
    # Prices that a buyer can believe.
    "many_shops": racket("Altavo Meridian 03"),
    "usual_price": racket("Corvane Halcyon"),
    "true_drop": racket("Brontia Tormenta Pro", 1),
    "lowest_price": racket("Lumera Cenit 04", 1),
    "price_rise": racket("Lumera Candela"),
    # False bargains.
    "raised_then_cut": racket("Corvane Halcyon Woman"),
    "new_cheap_shop": racket("Okari Sumi"),
    "struck_out_price": racket("Zefira Levante"),
    "sold_out_bargain": racket("Brontia Granizo 18K"),
    "glitch_today": racket("Lumera Aurora Power"),
    "glitch_past": racket("Corvane Kestrel 2"),
    # Pages with something missing, or too much of it.
    "no_live_offer": racket("Lumera Cenit 03", 2),
    "one_shop": racket("Lumera Candela Junior"),
    "all_sold_out": racket("Brontia Tormenta Pro", 2),
    "no_specifications": racket("Zefira Terral", 1),
    "thin_evidence": racket("Zefira Cierzo Pro"),
    "only_described": racket("Okari Sumi Light"),
    "shops_disagree": racket("Okari Hayate 12K"),
    "day_of_history": racket("Zefira Tramontana"),
    "feed_down": racket("Altavo Solano"),
    "only_feed_down": racket("Corvane Kestrel", 2),
    "no_photo": racket("Altavo Vereda"),
    "long_name": racket(
        "Corvane Peregrine Grandmaster Signature Carbon 24K Twentieth Anniversary Collectors Series"
    ),
    # Troubles of identity.
    "merged": racket("Zefira Galerna"),
    "vanished_offer": racket("Okari Tanto Pro", 1),
    "missing_year": racket("Brontia Llovizna"),
    "bad_check_digit": racket("Corvane Halcyon Hybrid"),
    "bag": racket("Altavo Meridian 03 Control"),
    "ambiguous": racket("Okari Nagi", 1),
}

# What one shop calls the "merged" racket, which so gets a second page until the operator answers.
OTHER_NAME_OF_MERGED = "Northwester"
