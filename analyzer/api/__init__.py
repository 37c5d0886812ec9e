"""The rooms over HTTP and a WebSocket: routes, tokens, origins and limits."""
