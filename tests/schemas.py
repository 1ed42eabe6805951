"""Checks of each request that the bot makes, against Discord's limits and, where given, its OpenAPI description."""

import json
import os
import re
from functools import cache, lru_cache
from pathlib import Path

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

OPENAPI = os.environ.get("DISCORD_OPENAPI")
CUSTOM_EMOJI = re.compile(r"<:\w{2,32}:\d+>")
BUTTON_EMOJI = set("🐠🐡🦈🦐🦀🦑✅🦖🦧🐙🤖")
"""Each is known to be one real emoji. Discord refuses a message whose button has anything else."""
MAX_NODES = 199

_PICTURE = "[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u2300-\u23ff\u25aa\u25ab\u25fb-\u25fe]"
_WITH_TONE = f"(?:{_PICTURE}|.(?=\ufe0f))[\ufe0f\U0001f3fb-\U0001f3ff]?"
UNICODE_EMOJI = re.compile(f"[0-9#*]\ufe0f?\u20e3|[\U0001f1e6-\U0001f1ff]{{2}}|{_WITH_TONE}(?:\u200d{_WITH_TONE})*")
_ESCAPE = re.compile(r"\\\W")
_CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
_TAG_OR_LINK = re.compile(r"<(?:a?:\w+:|[@#][!&]?|t:|/[\w ]+:)\d+(?::\w)?>|https?://\S+")
_LINE_STYLE = re.compile(r"^(?:#{1,3}|-#|>|-|\d+\.) ", re.MULTILINE)
_EMPHASIS = re.compile(r"\*\*|__|~~|\|\||\*|_")


def nodes(markdown):
    """How many of the text's parts are not plain text: emoji, mentions, times, links, code and formatting."""
    rest = _ESCAPE.sub(" ", markdown)
    count = 0
    for pattern in (_CODE, _TAG_OR_LINK, UNICODE_EMOJI, _LINE_STYLE):
        rest, found = pattern.subn("x", rest)
        count += found
    return count + len(_EMPHASIS.findall(rest)) // 2


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def check_limits(components):
    """What the schemas let pass."""
    every = list(walk(components))
    texts = [component["content"] for component in every if component["type"] == 10]
    buttons = [component for component in every if component["type"] == 2]
    assert len(every) <= 40
    assert sum(len(text.encode("utf-16-le")) // 2 for text in texts) <= 4000
    assert all(0 < len(row["components"]) <= 5 for row in every if row["type"] == 1)
    for text in texts:
        assert text.strip()
        assert nodes(text) <= MAX_NODES
    ids = [button.get("custom_id") or button["url"] for button in buttons]
    assert len(set(ids)) == len(buttons)
    for button in buttons:
        assert 0 < len(button["label"]) <= 80
        assert len(button.get("custom_id", "")) <= 100
        assert "emoji" not in button or button["emoji"].get("id") or button["emoji"]["name"] in BUTTON_EMOJI


def check_request(request):
    body = request.json.get("data", request.json) if isinstance(request.json, dict) else {}
    is_a_form = "title" in body
    if (body.get("components") and not is_a_form) or body.get("content"):
        check_limits(body.get("components") or ())
        assert body["allowed_mentions"]["parse"] == []
        assert len(body.get("content") or "") <= 2000
        assert nodes(body.get("content") or "") <= MAX_NODES
    assert len(body.get("choices", ())) <= 25
    assert all(0 < len(choice["name"]) <= 100 for choice in body.get("choices", ()))
    if OPENAPI:
        template = next(template for pattern, template in _paths() if pattern.fullmatch(request.path))
        if schema := _body_schema(template, request.method.lower()):
            sent = _with_string_ids(request.json)
            assert _Remembering(schema).is_valid(sent), f"{request.method} {template}: {_fault(schema, sent)}"


@cache
def _description():
    return json.loads(Path(OPENAPI).read_text("utf-8"))


@cache
def _paths():
    templates = sorted(_description()["paths"], key=lambda template: template.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", template)), template) for template in templates]


def _body_schema(template, method):
    body = _description()["paths"][template][method].get("requestBody")
    return body and body["content"]["application/json"]["schema"]


def _fault(schema, sent):
    validator = Draft202012Validator(schema | {"components": _description()["components"]})
    error = best_match(validator.iter_errors(sent))
    return f"{error.json_path}: {error.message[:300]}"


def _follow_reference(_validator, reference, value, _schema):
    if _is_of_another_type(reference, value) or not _fits(reference, json.dumps(value)):
        yield ValidationError(f"It does not fit {reference}")


def _is_of_another_type(reference, value):
    """A component is tried against the schema of every type of component. This rules most of them out at a glance."""
    types = _referred_to(reference).schema.get("properties", {}).get("type", {}).get("enum")
    return types and isinstance(value, dict) and "type" in value and value["type"] not in types


@lru_cache(maxsize=50_000)
def _fits(reference, value_as_json):
    return _referred_to(reference).is_valid(json.loads(value_as_json))


@cache
def _referred_to(reference):
    return _Remembering(_description()["components"]["schemas"][reference.removeprefix("#/components/schemas/")])


_Remembering = validators.extend(Draft202012Validator, {"$ref": _follow_reference})
"""Requests share most of their parts, so it judges each part only once. It cannot say what is wrong with one."""


def _with_string_ids(value, within=False):
    """discord.py sends some ids as numbers, which Discord accepts and its schemas do not."""
    if isinstance(value, dict):
        named = ("emoji", "allowed_mentions", "attachments", "recipient_id")
        return {key: _with_string_ids(item, within or key in named) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_string_ids(item, within) for item in value]
    return str(value) if within and type(value) is int else value
