"""Tell from the tokens that a server counted whether it cut the prompt, as Ollama does unasked."""

import re

# Added to a second attempt, to move a whole prompt's count off a round number. A cut one's stays.
PADDING = "\nThis line is padding, and asks nothing of you: 1 2 3 4 5 6 7 8 9 10 11 12."

# No context is this small. A server that counts so few leaves out what it had cached, or all.
_LEAST_CONTEXT = 250
_LEAST_USUAL_CONTEXT = 2_000
_MOST_CHARACTERS_A_TOKEN = 6
_USUAL_CHARACTERS_A_TOKEN = 4.1


def is_cut(prompt: str, tokens_read: int) -> bool:
    """A word takes a token at least."""
    least = min(len(re.findall(r"\w+", prompt)), len(prompt) / _MOST_CHARACTERS_A_TOKEN)
    return _LEAST_CONTEXT <= tokens_read < least


def may_be_cut(prompt: str, tokens_read: int) -> bool:
    """A small cut shows only in a count that is a context's size, or half of it and a few kept."""
    sizes = [
        size for size in range(tokens_read - 3, tokens_read + 2) if size >= _LEAST_USUAL_CONTEXT
    ]
    if any(size.bit_count() == 1 for size in sizes):
        return True
    is_few = tokens_read < len(prompt) / _USUAL_CHARACTERS_A_TOKEN
    return is_few and any(size % 1024 == 0 or size % 500 == 0 for size in sizes)
