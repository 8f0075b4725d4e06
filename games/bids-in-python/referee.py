"""The rules of Bids. Each game starts with a fresh Referee, and `random` is its deal."""

import json
import random

from sutda_host.plugin import Json


class Referee:
    def start(self, setup: Json) -> Json:
        cards = range(1, setup["settings"]["cards"] + 1)
        self.prizes = random.sample(cards, len(cards))
        self.hands = [list(cards) for _ in range(setup["seats"])]
        self.scores = [0] * setup["seats"]
        return self.step(f"The first prize is {self.prizes[0]}.")

    def next(self, moves: list[Json]) -> Json:
        """A move may be any JSON, and is None once its bot has faulted."""
        bids = [0] * len(moves)
        illegal: list[str | None] = [None] * len(moves)
        for seat, move in enumerate(moves):
            # True and 1.0 are equal to 1, so the type is checked too.
            if type(move) is int and move in self.hands[seat]:
                bids[seat] = move
                self.hands[seat].remove(move)
            elif move is not None:
                illegal[seat] = f"bid {json.dumps(move)}, which is not in its hand"

        prize, highest = self.prizes.pop(0), max(bids)
        taker = "Nobody"
        if highest > 0 and bids.count(highest) == 1:
            self.scores[bids.index(highest)] += prize
            taker = f"Seat {bids.index(highest)}"
        return self.step(f"{taker} takes the {prize}.") | {"illegal": illegal}

    def step(self, news: str) -> Json:
        points = ", ".join(map(str, self.scores))
        show = {"text": f"{news} The points are {points}.", "svg": self.picture()}
        if not self.prizes:
            return {"scores": self.scores, "show": show}
        # A view is all that its bot learns, so the order of the prizes stays out of it.
        known = {"prize": self.prizes[0], "hands": self.hands, "scores": self.scores}
        ask = [known | {"seat": seat, "legal": hand} for seat, hand in enumerate(self.hands)]
        return {"ask": ask, "show": show}

    def picture(self) -> str:
        parts = ['<rect width="100%" height="100%" rx="8" fill="#17583b"/>']
        for seat, hand in enumerate(self.hands):
            top, label = 10 + 44 * seat, f"Seat {seat}: {self.scores[seat]}"
            parts.append(f'<text x="10" y="{top + 23}" fill="#fff">{label}</text>')
            for card in hand:
                left = 100 + 30 * card
                parts += [
                    f'<rect x="{left}" y="{top}" width="26" height="36" rx="4" fill="#fff"/>',
                    f'<text x="{left + 13}" y="{top + 23}" text-anchor="middle">{card}</text>',
                ]
        box = f"0 0 530 {12 + 44 * len(self.hands)}"
        return f'<svg viewBox="{box}" font-family="sans-serif">{"".join(parts)}</svg>'
