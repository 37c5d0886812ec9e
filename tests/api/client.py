"""A script's side of the rooms, against a real server."""

import json
from uuid import uuid4

import requests
from websockets.sync.client import connect

from analyzer import Position, solve


class Script:
    def __init__(self, url, verify=True):
        self.url, self.http, self.verify = url, requests.Session(), verify
        self.http.trust_env = False
        self.room = self.token = self.seat = None

    def send(self, method, path, body=None, **options):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= options.pop("headers", {})
        url = f"{self.url}/api/{path.replace('ROOM', self.room or '')}"
        return self.http.request(
            method, url, json=body, headers=headers, verify=self.verify, timeout=60, **options
        )

    def _sit(self, answer, status):
        assert answer.status_code == status, answer.text
        self.room, self.seat, self.token = map(answer.json().get, ("room", "seat", "token"))
        return self

    def create(self, *seats, rules="machiavelli", **more):
        body = {"name": "Ada", "rules": rules, "house": {}, "seats": seats} | more
        return self._sit(self.send("POST", "rooms", body), 201)

    def join(self, room, name="Ben"):
        return self._sit(self.send("POST", f"rooms/{room}/join", {"name": name}), 200)

    def view(self):
        return self.send("GET", "rooms/ROOM").json()

    def command(self, kind, **details):
        return self.send("POST", "rooms/ROOM/commands", {"id": uuid4().hex, "kind": kind} | details)

    def socket(self, **options):
        address = f"{self.url.replace('http', 'ws')}/api/rooms/{self.room}/socket"
        socket = connect(address, proxy=None, **options).__enter__()
        socket.send(json.dumps({"token": self.token}))
        return socket


def heard(socket):
    return json.loads(socket.recv(60))


def best_move(view):
    """As a command, without its id."""
    opened = view["opened"][view["seat"]]
    play = solve(Position.parse(view["table"], view["hand"], view["rules"], opened, view["house"]))
    if play.cards_played:
        return {"kind": "play", "table": play.table}
    return {"kind": "draw" if view["stock_size"] else "pass"}


def play_round(*scripts):
    while (view := scripts[0].view())["status"] == "playing":
        for script in scripts:
            if script.seat == view["turn"] and (own := script.view())["turn"] == script.seat:
                assert script.command(**best_move(own)).status_code == 200
    return view
