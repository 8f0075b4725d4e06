// A bot for a plug-in game, whose rules say what a view and a move hold.

// @ts-expect-error: this line is for Node, where it brings the helpers and exports what tests need.
if (typeof module === "object") module.require?.("./sdk/node").give(module, { act });

interface View {
  legal?: Json[];
}

function act(view: View): Json {
  // Many games list the legal moves. If yours does not, start from what this prints.
  if (!view.legal?.length) {
    console.log(JSON.stringify(view));
    return 0;
  }
  return view.legal[Math.floor(Math.random() * view.legal.length)];
}
