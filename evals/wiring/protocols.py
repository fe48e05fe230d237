"""The four model APIs that the harnesses speak: how a reply is sent, and where a request holds its tools' results."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

Json = dict[str, Any]


class Call(NamedTuple):
    """A reply that uses one of the harness's tools."""

    tool: str
    arguments: Json


Reply = str | Call


class Protocol(NamedTuple):
    path: str  # What a request's path ends in.
    # The server-sent events of a reply, given an id that is new in this conversation.
    events: Callable[[Reply, str], list[Json]]
    results: Callable[[Json], list[Any]]
    last_line: str = ""


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def _messages(reply: Reply, key: str) -> list[Json]:
    block: Json = {"type": "text", "text": ""}
    delta: Json = {"type": "text_delta", "text": reply}
    if isinstance(reply, Call):
        block = {"type": "tool_use", "id": f"toolu_{key}", "name": reply.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{key}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    reason = "tool_use" if isinstance(reply, Call) else "end_turn"
    return [
        {"type": "message_start", "message": {**message, "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    ]


def _messages_results(body: Json) -> list[Any]:
    lists = (message["content"] for message in body["messages"] if isinstance(message["content"], list))
    return [block.get("content") for blocks in lists for block in blocks if block["type"] == "tool_result"]


def _responses(reply: Reply, key: str) -> list[Json]:
    item: Json = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply}]}
    if isinstance(reply, Call):
        item = {"type": "function_call", "call_id": key, "name": reply.tool, "arguments": json.dumps(reply.arguments)}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    return [
        {"type": "response.created", "response": {"id": key}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": key, "usage": usage}},
    ]


def _responses_results(body: Json) -> list[Any]:
    return [item["output"] for item in body["input"] if item.get("type") == "function_call_output"]


def _generate(reply: Reply, key: str) -> list[Json]:
    part: Json = {"text": reply}
    if isinstance(reply, Call):
        part = {"functionCall": {"id": key, "name": reply.tool, "args": reply.arguments}}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    return [{"candidates": [candidate], "usageMetadata": {"promptTokenCount": 1, "totalTokenCount": 2}}]


def _generate_results(body: Json) -> list[Any]:
    parts = (part for content in body["contents"] for part in content["parts"])
    return [part["functionResponse"]["response"] for part in parts if "functionResponse" in part]


def _chat(reply: Reply, key: str) -> list[Json]:
    delta: Json = {"content": reply}
    if isinstance(reply, Call):
        function = {"name": reply.tool, "arguments": json.dumps(reply.arguments)}
        delta = {"tool_calls": [{"index": 0, "id": key, "type": "function", "function": function}]}
    chunk = {"id": key, "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    reason = "tool_calls" if isinstance(reply, Call) else "stop"
    return [
        {**chunk, "choices": [{"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": None}]},
        {**chunk, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}], "usage": usage},
    ]


def _chat_results(body: Json) -> list[Any]:
    return [message["content"] for message in body["messages"] if message["role"] == "tool"]


PROTOCOLS = (
    Protocol("/v1/messages", _messages, _messages_results),
    Protocol("/v1/responses", _responses, _responses_results),
    Protocol(":streamGenerateContent", _generate, _generate_results),
    Protocol("/v1/chat/completions", _chat, _chat_results, "data: [DONE]\n\n"),
)
