// A frontend that knows no rules. It keeps the state, and asks `gamenight serve` for everything else.

// `ask(choices)` returns one of the choices for seat 0, `tell(words)` shows what happened, and bots fill the other seats.
export async function playGame({ server, game, options = {}, bot = "best", ask, tell }) {
  let state; // Left out, it means a new game.

  async function call(path, more = {}) {
    const response = await fetch(`${server}/v1/${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ game, options, state, ...more }),
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error.message);
    return answer;
  }

  for (;;) {
    const position = await call("inspect");
    state = position.state ?? state;
    if (position.actor === "over") return state;
    let move; // Left out at a chance event, it is drawn.
    if (position.actor === 0) move = (await ask(position.moves)).name;
    else if (position.actor !== "chance") move = (await call("move", { bot })).name;
    const applied = await call("apply", { move });
    state = applied.state;
    tell(position.actor === "chance" ? applied.words : `Seat ${position.actor}: ${applied.words}`);
  }
}
