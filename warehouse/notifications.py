"""Reach the operator. These addresses hold secrets, so no message repeats one."""

import logging

from warehouse.errors import PadelScoutError
from warehouse.settings.environment import expand
from warehouse.settings.operations import NotifySettings

_PING_PAUSES_SECONDS = (0, 1, 3)


def notify(settings: NotifySettings, title: str, body: str) -> bool:
    """False if no service is set. One service that takes the message is enough."""
    if not settings.urls:
        return False
    faults = _send_to_all(settings, title, body)
    if len(faults) == len(settings.urls):
        raise PadelScoutError("\n".join(["No notification could be sent.", *faults]))
    return True


def send_test(settings: NotifySettings, site_name: str) -> None:
    if not settings.urls:
        raise PadelScoutError("No service is set. Add urls under [notify] in padelscout.toml.")
    if faults := _send_to_all(settings, f"{site_name}: a test", "Notifications reach you here."):
        raise PadelScoutError("\n".join(["The test message did not reach every address.", *faults]))


def ping(settings: NotifySettings) -> None:
    """Tells the dead man's switch, if there is one, that the daily job is alive."""
    if not settings.ping_url:
        return
    import httpx
    import tenacity

    url = expand(settings.ping_url)

    def ask() -> httpx.Response:
        with httpx.stream("GET", url, timeout=10, follow_redirects=True) as response:
            return response

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(httpx.HTTPError)
        | tenacity.retry_if_result(lambda response: response.is_server_error),
        stop=tenacity.stop_after_attempt(len(_PING_PAUSES_SECONDS)),
        wait=tenacity.wait_chain(*map(tenacity.wait_fixed, _PING_PAUSES_SECONDS[1:])),
        retry_error_callback=lambda state: state.outcome and state.outcome.result(),
    )
    try:
        if (response := retrying(ask)).is_success:
            return
        fault = f"it answered {response.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        fault = type(error).__name__
    raise PadelScoutError(f"notify.ping_url could not be pinged ({fault}). Check the address.")


def _send_to_all(settings: NotifySettings, title: str, body: str) -> list[str]:
    return [
        f"  Address {number} of notify.urls: {fault}"
        for number, url in enumerate(settings.urls, start=1)
        if (fault := _send(url, title, body))
    ]


def _send(url: str, title: str, body: str) -> str | None:
    import apprise

    logging.getLogger("apprise").disabled = True
    service = apprise.Apprise()
    try:
        if not service.add(expand(url)):
            return "Apprise does not know this form of address."
    except PadelScoutError as error:
        return str(error)
    for each in service:
        # Left as it is, a message past the service's limit is refused whole.
        if each.overflow_mode == apprise.OverflowMode.UPSTREAM:
            each.overflow_mode = apprise.OverflowMode.SPLIT
    # Declared as text, a shop's words are escaped for services that read HTML.
    if not service.notify(title=title, body=body, body_format=apprise.NotifyFormat.TEXT):
        return "the service did not take the message. Check the address and its key."
    return None
