"""Copy into the record the settings that models depend on, so that they need nothing else."""

from warehouse import clock, connections
from warehouse._currency import require_recorded_currency
from warehouse.settings import Settings


def record_feed_settings(connection: connections.Connection, settings: Settings) -> None:
    """Every ingest and every build begins here, so this is where another currency is refused."""
    require_recorded_currency(connection, settings.currency)
    changed = changed_feed_settings(connection, settings)
    connections.append(connection, "operator.feed_settings", changed)


def changed_feed_settings(
    connection: connections.Connection, settings: Settings
) -> list[dict[str, object]]:
    """A row for each feed that is new, changed or gone. A location is never recorded."""
    history = connections.rows(
        connection, "select * exclude (recorded_at) from operator.feed_settings order by 1"
    )
    recorded = {
        row["retailer"]: {key: value for key, value in row.items() if key != "settings_id"}
        for row in history
    }
    wanted = {key: row | {"is_configured": False} for key, row in recorded.items()} | {
        key: {
            "retailer": key,
            "retailer_name": feed.name or key,
            "currency": settings.currency,
            "format": feed.format,
            "is_configured": True,
            "may_create": feed.may_create,
            "trust_specifications": feed.trust_specifications,
            "max_silent_days": feed.max_silent_days,
            "max_unchanged_days": feed.max_unchanged_days,
            "shop_group": feed.group,
            "link_template": feed.link,
            "shipping_cost": feed.shipping and feed.shipping.cost,
            "free_shipping_from": feed.shipping and feed.shipping.free_from,
            "vouchers": [voucher.model_dump() for voucher in feed.vouchers] or None,
        }
        for key, feed in settings.feeds.items()
    }
    changed = [row for key, row in wanted.items() if row != recorded.get(key)]
    return [
        row | {"settings_id": number, "recorded_at": clock.now()}
        for number, row in enumerate(changed, start=len(history) + 1)
    ]
