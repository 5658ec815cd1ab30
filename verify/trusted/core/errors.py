"""The errors that reach users, each as one line."""


class InputError(ValueError):
    """Bad input, or input past a stated limit. The message names the cause and the place."""


class TooLarge(InputError):
    """A job that would pass a stated limit on size."""


def brief(value: object, width: int = 60) -> str:
    """Users' data as it is quoted in a message: on one line, and short."""
    if isinstance(value, int) and value.bit_length() > 64:
        return f"about {'-' * (value < 0)}2^{value.bit_length() - 1}"
    text = repr(value)
    return text if len(text) <= width else text[: width - 1] + "…"
