"""Pairing old melds with new ones."""

from collections.abc import Mapping


def heaviest_pairs(weights: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """Pairs of an old and a new meld, each in at most one, with the most weight in all."""
    favourites: dict[int, int] = {}
    for old, new in sorted(weights, key=lambda pair: -weights[pair]):
        favourites.setdefault(old, new)
    if len(set(favourites.values())) == len(favourites):  # the usual case needs no slow import
        return sorted(favourites.items())
    import networkx as nx

    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from((old, ~new, weight) for (old, new), weight in weights.items())
    return sorted((max(edge), ~min(edge)) for edge in nx.max_weight_matching(graph))
