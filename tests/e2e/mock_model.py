"""A model on loopback that makes scripted tool calls, one a turn, in four vendors' protocols."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class MockModel(ThreadingHTTPServer):
    """`calls` are arguments for `tool`. `results` holds what the client said of each, as text."""

    def __init__(self, tool, calls):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.tool = tool
        self.calls = calls
        self.results = []
        self.offered = ""  # the tools that the client showed to the model
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def is_done(self):
        return len(self.results) >= len(self.calls)

    def close(self):
        self.shutdown()
        self.server_close()

    def next_call(self, request):
        """The id and arguments of the call to make; None to answer with text."""
        offered = json.dumps(request.get("tools", []))
        if f'"{self.tool}"' not in offered:
            return None
        self.offered = offered
        results = list(_results(request))
        self.results = max(results, self.results, key=len)
        step = len(results)
        return (f"call_{step}", self.calls[step]) if step < len(self.calls) else None


def _results(value):
    if isinstance(value, dict):
        is_result = value.get("type") in ("tool_result", "function_call_output")
        if is_result or value.get("role") == "tool" or "functionResponse" in value:
            yield json.dumps(value)
            return
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _results(inner)


def _messages(tool, call):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{call and call[0]}", "type": "message", "role": "assistant"}
    message |= {"model": "mock", "content": [], "usage": usage}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "finished"}
    if call:
        block = {"type": "tool_use", "id": call[0], "name": tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    stop = {"stop_reason": "tool_use" if call else "end_turn"}
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses(tool, call):
    text = [{"type": "output_text", "text": "finished"}]
    item = {"type": "message", "role": "assistant", "content": text}
    if call:
        item = {"type": "function_call", "call_id": call[0], "name": tool}
        item["arguments"] = json.dumps(call[1])
    return [
        {"type": "response.created", "response": {"id": "response"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "response"}},
    ]


def _chat(tool, call):
    delta = {"role": "assistant", "content": "finished"}
    if call:
        function = {"name": tool, "arguments": json.dumps(call[1])}
        made = {"index": 0, "id": call[0], "type": "function", "function": function}
        delta = {"role": "assistant", "tool_calls": [made]}
    chunk = {"id": "chat", "object": "chat.completion.chunk", "created": 1, "model": "mock"}
    stop = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    return [
        chunk | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]},
        chunk | {"choices": [stop], "usage": usage},
    ]


def _gemini(tool, call):
    part = {"functionCall": {"name": tool, "args": call[1]}} if call else {"text": "finished"}
    content = {"role": "model", "parts": [part]}
    return [{"candidates": [{"content": content, "finishReason": "STOP"}]}]


_PROTOCOLS = {
    "/v1/messages": _messages,
    "/responses": _responses,
    "/chat/completions": _chat,
    ":streamGenerateContent": _gemini,
}


class _Handler(BaseHTTPRequestHandler):
    """Anything else is refused, also a request to be the client's proxy."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.partition("?")[0]
        protocol = next((p for end, p in _PROTOCOLS.items() if path.endswith(end)), None)
        if protocol is None:
            self.send_error(404)
            return
        events = protocol(self.server.tool, self.server.next_call(json.loads(body)))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        if protocol is _chat:
            self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *arguments):
        pass
