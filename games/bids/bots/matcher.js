// Bids about what the prize is worth, and often one more.

/** @param {{ prize: number, legal: number[] }} view */
function act({ prize, legal }) {
  const wanted = prize + (Math.random() < 0.5 ? 1 : 0);
  return legal.find((card) => card >= wanted) ?? legal[0];
}
