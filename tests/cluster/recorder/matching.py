"""Holds podfit's report against a recording.

A recording is a subset: only what it names is compared. Quantities compare by value, and an absent key is 0.
`requests` and `limits` are compared whole, other maps on the recorded keys. Lists of objects match by id or name.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

SUFFIXES = {s: Fraction(1000) ** (i - 3) for i, s in enumerate(["n", "u", "m", "", *"kMGTPE"])}
SUFFIXES |= {s + "i": Fraction(1024) ** (i + 1) for i, s in enumerate("KMGTPE")}
WHOLE_MAPS = {"requests", "limits"}
QUOTA_LIMITS = {"cpu", "memory", "ephemeral-storage"}
OPEN_MAPS = {"steady", "max", "peak", "used", "suggestedQuota", "allocatable"}
# Before 1.34 a message shows some values as Go prints them. podfit always uses the later words.
OLDER_WORDING = {
    r'intstr\.IntOrString\{Type:0, IntVal:(-?\d+), StrVal:""\}': r"\1",
    r'intstr\.IntOrString\{Type:1, IntVal:0, StrVal:("[^"]*")\}': r"\1",
    r'resource\.Quantity\{.*s:("[^"]*"), Format:"\w+"\}': r"\1",
    r"Invalid value: ([a-z][\w./-]*): (must be a standard resource|doesn't follow extended)": r'Invalid value: "\1": \2',
}


def reworded(sentence: str) -> str:
    for older, newer in OLDER_WORDING.items():
        sentence = re.sub(older, newer, sentence)
    return sentence


def value(quantity: object) -> Fraction | None:
    match = re.fullmatch(r"([+-]?(?:\d+\.?\d*|\.\d+))(?:[eE]([+-]?\d{1,4})|(\D*))", str(quantity))
    if not match or (match[3] or "") not in SUFFIXES:
        return None
    return Fraction(match[1]) * Fraction(10) ** int(match[2] or 0) * SUFFIXES[match[3] or ""]


def differences(want: Any, got: Any, path: str = "") -> Iterator[str]:
    key = path.rsplit(".", 1)[-1]
    if isinstance(want, (dict, list)) and type(got) is not type(want):
        yield f"{path}: want a {type(want).__name__}, got {got!r}"
    elif isinstance(want, dict) and key in WHOLE_MAPS | OPEN_MAPS:
        extra = (
            got.keys() & QUOTA_LIMITS if path.endswith(".pod.limits") else got.keys() if key in WHOLE_MAPS else set()
        )
        for name in want.keys() | extra:
            amount = value(got.get(name, 0))
            if amount is None or amount != value(want.get(name, 0)):
                yield f"{path}[{name}]: want {want.get(name)}, got {got.get(name)}"
    elif isinstance(want, dict) and key != "reasons":
        for name in want:
            yield from differences(want[name], got.get(name), f"{path}.{name}")
    elif isinstance(want, list) and want and isinstance(want[0], dict):
        label = "id" if "id" in want[0] else "name"
        by_label = {item.get(label): item for item in got}
        for item in want:
            yield from differences(item, by_label.get(item[label]), f"{path}[{item[label]}]")
    elif isinstance(want, list):
        if sorted(map(reworded, want) if key == "reasons" else want) != sorted(got, key=str):
            yield f"{path}: want {want}, got {got}"
    elif want != got:
        yield f"{path}: want {want!r}, got {got!r}"
