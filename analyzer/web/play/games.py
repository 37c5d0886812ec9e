"""The games that the first screen offers, as tiles and as cards."""

import streamlit as st

from analyzer.language import listed, say
from analyzer.model.rules import PRESETS
from analyzer.web.assets import component
from analyzer.web.board.scene import as_json

# For each preset: one plain line, and the other names that people know it by.
_ABOUT = {
    "rummikub": (say("The usual game. Jokers move freely."), ["Rummy-O", "Rami"]),
    "rummikub-classic": (say("Older rules: swap a joker from your rack."), ["Sabra"]),
    "rummikub-xp": (say("The big box, for up to six players."), ["Six Player Edition"]),
    "rummikub-twist": (say("With three more kinds of joker."), []),
    "manipulation": (say("Start with three cards, and draw until you can play."), []),
    "machiavelli": (say("The Italian game, with no jokers."), ["Ramino Machiavellico"]),
    "vatikan": (say("With jokers. Your first play must be a run."), ["Vatican"]),
    "shanghai": (say("Ten cards each. If you can play, you must."), []),
}
_KINDS = {
    "tiles": (say("With tiles"), ["r7", "b7", "k7"]),
    "cards": (say("With cards"), ["Jh", "Qh", "Kh"]),
}


def choose_game(chosen: str) -> str:
    """Gives the game that has just been picked, or else `chosen`."""
    kinds = [
        {
            "title": title,
            "picture": picture,
            "games": [_about(name) for name in _ABOUT if PRESETS[name].pieces == pieces],
        }
        for pieces, (title, picture) in _KINDS.items()
    ]
    heard = st.session_state.get("game pick", "")
    games = component("play/games.js", "common/faces.css", "play/games.css")
    data = as_json({"kinds": kinds, "chosen": chosen, "heard": heard})
    match games(key="games", data=data, on_pick_change=lambda: None).pick:
        case {"game": str(game), "id": id} if id != heard and game in PRESETS:
            st.session_state["game pick"] = id
            return game
    return chosen


def _about(name: str) -> dict[str, str]:
    line, names = _ABOUT[name]
    also = say("Also called {names}.", names=listed(names, "or")) if names else ""
    return {"name": name, "title": PRESETS[name].title, "line": line, "also": also}
