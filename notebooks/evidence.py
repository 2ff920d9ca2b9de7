"""Price history, and what the gates accepted and refused. `padelscout notebook` opens it."""

import marimo

app = marimo.App(width="medium", app_title="PadelScout")

with app.setup:
    import altair as alt
    import marimo as mo
    import polars as pl

    from warehouse.builds import require_build
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    # They differ in lightness too, for readers who cannot tell the hues apart.
    VERDICT_COLOURS = {
        "accepted": "#009e73",
        "conflicted": "#f0b429",
        "insufficient": "#aab2bd",
        "waiting": "#56b4e9",
        "rejected": "#b8420f",
    }
    MOST_BARS = 20


@app.function
def verdict_bars(rows: pl.DataFrame, by: str, title: str) -> alt.Chart:
    largest = rows.group_by(by).len().sort("len", by, descending=[True, False])[by].to_list()
    if len(largest) > MOST_BARS:
        title += f" (the largest {MOST_BARS} of {len(largest)})"
    counts = rows.filter(pl.col(by).is_in(largest[:MOST_BARS])).group_by(by, "verdict").len("count")
    shown = {name: colour for name, colour in VERDICT_COLOURS.items() if name in counts["verdict"]}
    return (
        alt.Chart(counts, title=alt.Title(title, anchor="start"), width="container")
        .mark_bar()
        .encode(
            x=alt.X("count:Q", title=None, axis=alt.Axis(tickMinStep=1, format="d")),
            y=alt.Y(f"{by}:N", title=None, sort=largest, axis=alt.Axis(labelLimit=260)),
            color=alt.Color(
                "verdict:N",
                scale=alt.Scale(domain=list(shown), range=list(shown.values())),
                legend=alt.Legend(orient="bottom", title=None),
            ),
            order="verdict:N",
            tooltip=[f"{by}:N", "verdict:N", "count:Q"],
        )
    )


@app.function
def read_rows(query: str, *parameters: object) -> pl.DataFrame:
    """The connection closes before this returns: an idle reader would stop the daily build."""
    try:
        with Workspace.find().read() as connection:
            require_build(connection)
            return connection.sql(query, params=parameters).pl()
    except PadelScoutError as error:
        raise mo.MarimoStopError(mo.callout(mo.plain_text(str(error)), kind="warn")) from None


@app.function
def price_chart(spans: pl.DataFrame, title: str) -> alt.LayerChart:
    """A bar covers days on which a price was seen. The dotted line only leads the eye."""
    base = alt.Chart(spans).encode(
        x=alt.X("first_day:T", title=None, scale=alt.Scale(type="utc"), axis=alt.Axis(tickCount=8)),
        y=alt.Y("price:Q", title=None, scale=alt.Scale(zero=False, padding=12)),
        color=alt.Color("shop:N", legend=alt.Legend(orient="bottom", title=None, symbolOpacity=1)),
        tooltip=["shop:N", "sku:N", "price:Q", "days:N", "state:N"],
    )
    believed = base.transform_filter(alt.datum.state != "in doubt")
    on_sale = alt.datum.state == "on sale"
    layers = [
        believed.mark_line(interpolate="step-after", strokeWidth=1, strokeDash=[2, 3]).encode(
            detail="listing_id:N"
        ),
        believed.mark_rule(strokeWidth=4, strokeCap="round").encode(
            x2="end:T", opacity=alt.condition(on_sale, alt.value(0.85), alt.value(0.25))
        ),
        base.transform_filter(alt.datum.state == "in doubt").mark_point(
            shape="cross", angle=45, filled=True, size=110
        ),
    ]
    subtitle = "Solid: seen on sale. Pale: not on sale. Dotted: not seen. A cross: in doubt."
    return alt.layer(*layers).properties(
        title=alt.Title(title, subtitle=subtitle, anchor="start"), width="container", height=320
    )


@app.cell
def _():
    refresh = mo.ui.button(label="Read the warehouse again")
    mo.hstack([mo.md("# Price history"), refresh], align="center")
    return (refresh,)


@app.cell
def _(refresh):
    _ = refresh.value
    _rackets = read_rows(
        """
        select
            rackets.racket_title as racket,
            count(distinct spans.shop_id) as shops,
            count(distinct spans.price) as prices,
            cast(min(spans.price) filter (spans.is_buyable) as double) as lowest,
            cast(max(spans.price) filter (spans.is_buyable) as double) as highest,
            racket_id
        from catalogue.offer_spans as spans
        inner join catalogue.rackets using (racket_id)
        group by all
        order by prices desc, racket, racket_id
        """
    )
    mo.stop(_rackets.is_empty(), mo.md("No prices yet. Add a feed, and run `padelscout daily`."))
    priced = mo.ui.table(
        _rackets,
        hidden_columns=["racket_id"],
        selection="single",
        initial_selection=[0],
        page_size=5,
        show_column_summaries=False,
        show_data_types=False,
    )
    mo.vstack([mo.md("Search or filter, and select a racket."), priced])
    return (priced,)


@app.cell
def _(priced):
    mo.stop(priced.value.is_empty())
    _racket = priced.value.row(0, named=True)
    spans = read_rows(
        """
        select
            offers.retailer_name as shop, offers.sku, listing_id,
            cast(spans.price as double) as price,
            cast(first_day as varchar) as first_day,
            cast(last_day + 1 as varchar) as "end",
            spans.first_day || ' to ' || last_day as days,
            case
                when spans.is_price_suspect then 'in doubt'
                when spans.is_buyable then 'on sale'
                else 'not on sale'
            end as state
        from catalogue.offer_spans as spans
        inner join catalogue.offers using (listing_id)
        where spans.racket_id = ?
        order by shop, listing_id, first_day
        """,
        _racket["racket_id"],
    )
    mo.output.replace(price_chart(spans, _racket["racket"]))
    return (spans,)


@app.cell
def _():
    mo.md("# Evidence")


@app.cell
def _(refresh):
    _ = refresh.value
    # One connection, so that all four agree. It is closed before the cell ends.
    try:
        with Workspace.find().read() as _connection:
            require_build(_connection)
            all_claims = _connection.sql(
                """
                select
                    runs.racket_title as racket,
                    coalesce(runs.brand, 'No longer listed') as brand,
                    replace(claims.claim_type, '_', ' ') as type,
                    claims.attribute, claims.value, claims.verdict, claims.band,
                    replace(claims.rule, '_', ' ') as rule, claims.reason,
                    coalesce(claims.publisher, 'No source') as publisher,
                    claims.quote, claims.context, claims.url, claims.page_date
                from gates.claims
                inner join gates.evidence_runs as runs using (run_id)
                order by racket, claims.verdict, claims.claim_id
                """
            ).pl()
            all_sources = _connection.sql(
                """
                select
                    coalesce(runs.brand, 'No longer listed') as brand, sources.verdict,
                    replace(sources.rule, '_', ' ') as rule,
                    coalesce(sources.publisher, 'Not a site') as publisher
                from gates.sources
                inner join gates.evidence_runs as runs using (run_id)
                where sources.lane = 'web'
                """
            ).pl()
            all_coverage = _connection.sql(
                "from gates.coverage inner join catalogue.rackets using (racket_id)"
            ).pl()
            # Brands that nobody has researched lack it too.
            all_lacking = _connection.sql(
                """
                select
                    brand,
                    count(*) as rackets,
                    count(coverage.racket_id) as "with a run",
                    count(*) filter (has_official_evidence) as "with the maker's word",
                    count(*) filter (has_testers_word) as "measured or scored by a tester"
                from catalogue.rackets
                left join gates.coverage using (racket_id)
                group by brand
                having count(*) filter (has_independent_evidence) = 0
                order by "measured or scored by a tester" > 0, rackets desc, brand
                """
            ).pl()
    except PadelScoutError as _error:
        mo.stop(True, mo.callout(mo.plain_text(str(_error)), kind="warn"))
    mo.stop(
        all_claims.is_empty(),
        mo.md("No claims yet. Run `padelscout research`, or `padelscout evidence submit FILE`."),
    )
    return all_claims, all_coverage, all_lacking, all_sources


@app.cell
def _(all_claims):
    brands = mo.ui.multiselect(sorted(set(all_claims["brand"])), label="Only these brands")
    mo.output.replace(brands)
    return (brands,)


@app.cell
def _(all_claims, all_coverage, all_sources, brands):
    claims, sources, _coverage = (
        _rows.filter(pl.col("brand").is_in(brands.value)) if brands.value else _rows
        for _rows in (all_claims, all_sources, all_coverage)
    )
    _figures = {
        "Rackets with a run": _coverage.height,
        "With the maker's word": _coverage["has_official_evidence"].sum(),
        "With a tester's": _coverage["has_testers_word"].sum(),
        "Claims accepted": f"{(claims['verdict'] == 'accepted').sum():,} of {claims.height:,}",
    }
    mo.hstack(
        [mo.stat(_value, _label, bordered=True) for _label, _value in _figures.items()],
        widths="equal",
    )
    return claims, sources


@app.cell
def _(claims):
    mo.vstack(
        [
            mo.md("## Coverage"),
            verdict_bars(claims, "racket", "Claims by racket"),
            verdict_bars(claims, "brand", "Claims by brand"),
            verdict_bars(claims, "type", "Claims by type"),
        ]
    )


@app.cell
def _(all_lacking, brands):
    lacking = (
        all_lacking.filter(pl.col("brand").is_in(brands.value)) if brands.value else all_lacking
    )
    mo.vstack(
        [
            mo.md(
                "## Brands that lack independent evidence\n"
                "No tester's finding on how any of their rackets plays is accepted."
            ),
            mo.ui.table(lacking, selection=None, show_column_summaries=False, show_data_types=False)
            if lacking.height
            else mo.md("There are none."),
        ]
    )
    return (lacking,)


@app.cell
def _(claims, sources):
    _claims = claims.filter(pl.col("verdict") != "accepted")
    _sources = sources.filter(pl.col("verdict") != "accepted")
    _charts = [
        (_claims, "rule", "Claims not accepted, by reason"),
        (_claims, "publisher", "Claims not accepted, by publisher"),
        (_sources, "rule", "Sources rejected, by reason"),
        (_sources, "publisher", "Sources rejected, by publisher"),
    ]
    mo.vstack(
        [mo.md("## What did not pass"), *(verdict_bars(*_c) for _c in _charts if _c[0].height)]
    )


@app.cell
def _(claims):
    table = mo.ui.table(
        claims,
        hidden_columns=["brand", "type", "reason", "quote", "context", "url", "page_date"],
        selection="single",
        initial_selection=[0],
        show_column_summaries=False,
        show_data_types=False,
    )
    mo.vstack([mo.md("## Down to the quote\nSearch or filter, and select a claim."), table])
    return (table,)


@app.cell
def _(table):
    mo.stop(table.value.is_empty())
    _claim = table.value.row(0, named=True)
    _shown = {
        "Claim": "{racket}: {type}, {attribute} = {value}".format(**_claim),
        "Verdict": "{verdict}. {reason}".format(**_claim),
        "Quote": _claim["quote"],
        "The page says": _claim["context"],
        "Source": _claim["url"],
        "Page's date": _claim["page_date"],
    }
    # Plain text: a page wrote these words, and Markdown would obey them.
    mo.callout(
        mo.vstack(
            [mo.plain_text(f"{_label}: {_text}") for _label, _text in _shown.items() if _text]
        )
    )


if __name__ == "__main__":
    app.run()
