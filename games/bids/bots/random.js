// Bids any card.

/** @param {{ legal: Json[] }} view */
function act({ legal }) {
  return legal[Math.floor(Math.random() * legal.length)];
}
