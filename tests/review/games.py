"""Small games with a chosen deal."""

from analyzer.game.deal import Deal
from analyzer.game.game import Game
from analyzer.game.moves import DRAW, Move
from analyzer.game.rounds import Round
from analyzer.game.seats import Seat
from analyzer.model.cards import cards_in, without
from analyzer.model.notation.reading import parse_cards, parse_table


def played_game(rules, hands, stock, moves, names=("Ann", "Ben")):
    """Each move is "draw" or the table after a play."""
    hands = [parse_cards(hand, rules) for hand in hands]
    rules = rules.with_house({"hand_size": len(hands[0]), "rounds": 1})
    top = [*cards_in(hands), *parse_cards(stock, rules)]
    deal = Deal(order=(*top, *without(rules.deck, top)), first=0)
    seats = (Seat(names[0]), Seat(names[1], "strong"))
    game = Game(rules=rules, seats=seats, seed=1, rounds=(Round.dealt(deal, rules, 2),))
    assert list(map(sorted, game.state.hands)) == list(map(sorted, hands))
    for move in moves:
        game = game.after(DRAW if move == "draw" else Move.play(parse_table(move, rules)))
    return game
