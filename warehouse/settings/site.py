"""The [site] section."""

import re

from pydantic import Field, field_validator

from warehouse.settings._head import require_head_elements
from warehouse.settings.base import Section


class SiteSettings(Section):
    name: str = Field(default="PadelScout", min_length=1)
    url: str | None = None
    # Unset, the site prints its own notice. An empty one prints nothing.
    affiliate_notice: str | None = None
    banner: str | None = None
    old_after_days: int = Field(default=2, ge=1)
    # HTML for the end of each page's head, as the operator wrote it.
    head: str | None = Field(default=None, max_length=20_000)
    # The first is at the site's root, and each other in a folder named by its code.
    languages: tuple[str, ...] = ("en",)
    # The command that uploads the site: a line for the shell, or a program and its arguments.
    after_publish: str | tuple[str, ...] | None = None
    after_publish_timeout_seconds: float = Field(default=1800, gt=0, le=86_400)

    @field_validator("after_publish", mode="before")
    @classmethod
    def _is_a_command(cls, command: object) -> object:
        words = command if isinstance(command, list | tuple) else [command]
        is_text = all(isinstance(word, str) and "\0" not in word for word in words)
        if command is not None and not (words and is_text and words[0].strip()):
            raise ValueError('write a command, as "./upload.sh" or ["./upload.sh", "live"]')
        return command

    @field_validator("languages", mode="before")
    @classmethod
    def _are_language_codes(cls, codes: object) -> tuple[str, ...]:
        from babel import Locale, UnknownLocaleError

        example = 'as ["en", "es"]'
        if not isinstance(codes, list | tuple) or not codes:
            raise ValueError(f"write a list of language codes, {example}")
        known = []
        for code in codes:
            try:
                locale = Locale.parse(str(code).strip().replace("_", "-"), sep="-")
            except (ValueError, UnknownLocaleError):
                raise ValueError(f"{code!r} is no language's code. Write them {example}") from None
            known.append(str(locale).replace("_", "-"))
        if len(set(known)) < len(known):
            raise ValueError("name each language once")
        return tuple(known)

    @field_validator("head")
    @classmethod
    def _belongs_in_a_head(cls, head: str | None) -> str | None:
        if head is not None:
            require_head_elements(head)
        return head

    @field_validator("url")
    @classmethod
    def _is_a_folder_on_the_web(cls, url: str | None) -> str | None:
        if url is None:
            return None
        if not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[^\s?#<>\"\\]*)?", url):
            raise ValueError('write the site\'s whole address, as "https://example.com/padel/"')
        return url.rstrip("/") + "/"
