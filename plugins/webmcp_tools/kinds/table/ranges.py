"""Read a column of numbers or dates. Where a value has two readings, the owner is asked for one."""

import math
import re
from datetime import datetime
from typing import Any, NamedTuple

from ...model.errors import BuildError
from .rows import Rows, is_empty, row_name

ISO_DATE = re.compile(r"\d{4}(-\d\d(-\d\d([T ]\d\d:\d\d[\d:.+\-Z]*)?)?)?", re.ASCII)
LOCAL_DATE = re.compile(r"(\d{1,4})([/.-])(\d{1,2})\2\d{1,4}( .*)?")
PLAIN_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
GROUPED_NUMBER = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<separator>[,.'’\s])\d{3}((?P=separator)\d{3})*)"
    r"((?!(?P=separator))[.,](?P<fraction>\d+))?"
)
# A thousand and more in one country, and a fraction in the next.
THOUSANDS_OR_FRACTION = re.compile(r"[+-]?[1-9]\d{0,2}([,.])\d{3}")
# A spreadsheet counts days from 1900. These are the years 1954 to 2064.
SERIAL_DAYS = range(20_000, 60_000)


class Range(NamedTuple):
    column: str
    is_date: bool
    keys: list[Any]  # For each row, a number or ISO text to compare, or None.


def read_range(where: str, column: str, rows: Rows) -> Range:
    values = {number: row[column] for number, row in rows.items() if not is_empty(row.get(column))}
    texts = [str(value) for value in values.values()]
    # A year alone is a number as well.
    a_date = next((text for text in texts if ISO_DATE.fullmatch(text) and not text.isdigit()), None)
    has_decimal_point = any(map(_shows_decimal_point, values.values()))
    keys = {}
    for number, value in values.items():
        try:
            keys[number] = _date(value, a_date) if a_date else _number(value, has_decimal_point)
        except ValueError as error:
            shown = repr(value)[:80]
            raise BuildError(
                f"{where}: in {row_name(number, rows[number])}, the column {column!r} has {shown}, {error}."
            ) from None
    if keys and "date" in re.split(r"[\W_]", column.lower()) and all(map(_is_serial_day, keys.values())):
        raise BuildError(
            f"{where}: the column {column!r} has numbers like {texts[0]}, which is how a spreadsheet stores "
            "dates. Format it as YYYY-MM-DD there."
        )
    return Range(column, bool(a_date), [keys.get(number) for number in rows])


def _is_serial_day(key: Any) -> bool:
    return not isinstance(key, str) and int(key) in SERIAL_DAYS


def _shows_decimal_point(value: Any) -> bool:
    text = str(value)
    is_clear = isinstance(value, float) or not THOUSANDS_OR_FRACTION.fullmatch(text)
    return is_clear and text.count(".") == 1 and text.rpartition(".")[2].isdigit()


def _date(value: Any, another: str) -> str:
    text = str(value)
    if not ISO_DATE.fullmatch(text):
        raise ValueError(_advice(text, f"which is no ISO date like the column's {another!r}"))
    try:
        datetime.fromisoformat(text if len(text) >= 10 else f"{text}-01-01"[:10])
    except ValueError:
        raise ValueError("which is not a real date") from None
    return text.replace(" ", "T")


def _number(value: Any, has_decimal_point: bool) -> float:
    if type(value) in (int, float):
        return value  # type: ignore[no-any-return]
    text = str(value).replace("\N{MINUS SIGN}", "-")
    if (unclear := THOUSANDS_OR_FRACTION.fullmatch(text)) and not (unclear[1] == "." and has_decimal_point):
        whole, fraction = text.split(unclear[1])
        short = fraction.rstrip("0") or "0"
        raise ValueError(
            f"which can be read in two ways. Write {whole}{fraction} or "
            f"{whole}.{short if short != fraction else fraction + '0'}, or pass numbers instead of text"
        )
    if not unclear and (grouped := GROUPED_NUMBER.fullmatch(text)):
        text = f"{grouped['whole'].replace(grouped['separator'], '')}.{grouped['fraction'] or 0}"
    elif DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if not PLAIN_NUMBER.fullmatch(text) or not math.isfinite(number := float(text)):
        raise ValueError(_advice(text, "which is neither a number nor an ISO date"))
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _advice(text: str, fault: str) -> str:
    if date := LOCAL_DATE.fullmatch(text):
        fault = "can be read in two ways" if max(int(date[1]), int(date[3])) <= 12 else "is no ISO date"
        return f"which {fault}. Write dates as YYYY-MM-DD"
    return f"{fault}. Write it like 1200.5 or 2024-03-31, with no unit, or leave it empty"
