"""A game record, told event by event, with each seat's chances."""

import secrets
from collections import OrderedDict
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.record import FORMAT, GameRecord
from gamenight.envs.core.state import State
from gamenight.envs.render.scene import printable
from gamenight.eval.truth.appraisal import Appraiser
from gamenight.server.bodies import Body
from gamenight.server.errors import ERRORS, Refusal, within
from gamenight.server.offer import Offer
from gamenight.server.pictures import PanelView, picture_of

MAX_EVENTS = 50_000
MAX_REPLAYS = 32
MAX_POINTS = 300


class ReplayRequest(Body):
    record: dict[str, Any] = Field(description="A game record, as a table exports it.")


class ReplayEvent(BaseModel):
    words: str
    seat: int | None = Field(description="Null for chance.")


class Chances(BaseModel):
    position: int
    seats: list[float]


class Replay(BaseModel):
    id: str
    game: str
    title: str
    seats: list[str]
    winner: int | None
    events: list[ReplayEvent]
    chances: list[Chances]
    exact: bool


class Frame(BaseModel):
    position: int
    prompt: str
    picture: list[PanelView]


@dataclass(frozen=True)
class _Reel:
    """Every `stride`th position, and the moves between them."""

    stride: int
    stills: list[State]
    moves: list[int]

    def at(self, position: int) -> State:
        state = self.stills[position // self.stride].copy()
        for move in self.moves[position - position % self.stride : position]:
            state.apply(move)
        return state


def replay_routes(offer: Offer) -> APIRouter:
    routes = APIRouter(prefix="/v1/replays", tags=["replays"], responses=ERRORS)
    reels: OrderedDict[str, _Reel] = OrderedDict()

    @routes.post("", summary="Replay a record")
    async def replay(body: ReplayRequest) -> Replay:
        name, options, moves = (body.record.get(key) for key in ("game", "options", "moves"))
        try:
            if not (isinstance(name, str) and isinstance(options, dict) and isinstance(moves, list)):
                raise GamenightError(f'a record has "format": "{FORMAT}", a game, its options and a list of moves')
            if len(moves) > MAX_EVENTS:
                raise GamenightError(f"a replay is limited to {MAX_EVENTS:,} events", "moves")
            copies = await offer.appraisers(await offer.game(name, options))
            answer, reel = await offer.workshop.run(lambda: copies.use(lambda judge: _told(body.record, judge)))
        except GamenightError as error:
            raise within("record", error) from None
        reels[answer.id] = reel
        if len(reels) > MAX_REPLAYS:
            reels.popitem(last=False)
        return answer

    @routes.get("/{replay_id}/frames/{position}", summary="The position after so many events")
    async def frame(replay_id: str, position: Annotated[int, Path(ge=0)]) -> Frame:
        if replay_id not in reels:
            raise Refusal(404, "no_replay", "there is no such replay, or it was dropped; post the record again")
        reels.move_to_end(replay_id)
        if position > len(reels[replay_id].moves):
            raise Refusal(404, "no_frame", f"the last frame is {len(reels[replay_id].moves)}", "position")
        state = reels[replay_id].at(position)
        return Frame(position=position, prompt=state.status(), picture=picture_of(state, None))

    return routes


def _told(document: dict[str, Any], appraiser: Appraiser) -> tuple[Replay, _Reel]:
    record = GameRecord.from_dict(document)
    game, state, last = record.game, record.first_state(), len(record.moves)
    if game != appraiser.game:
        raise GamenightError("a record spells its keys as they were exported, each once")
    reel, events = _Reel(last // MAX_POINTS + 1, [state.copy()], []), []
    for position, name in enumerate(record.moves, 1):
        reel.moves.append(move := state.move_number(name))
        events.append(ReplayEvent(words=state.event(move).words, seat=state.actor if state.actor >= 0 else None))
        state.apply(move)
        if position % reel.stride == 0:
            reel.stills.append(State(game, state.data.copy()))
    points = sorted({*range(0, last, reel.stride), last})
    labels = [printable(label)[:80] for label in record.bots or game.seat_names]
    seats = [
        name if name == label else f"{name} ({label})" for name, label in zip(game.seat_names, labels, strict=True)
    ]
    replay = Replay(
        id=secrets.token_urlsafe(12),
        game=game.name,
        title=game.definition.title,
        seats=seats,
        winner=record.winner,
        events=events,
        chances=[Chances(position=point, seats=appraiser.seats(reel.at(point))) for point in points],
        exact=appraiser.exact,
    )
    return replay, reel
