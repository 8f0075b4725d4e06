// Raises with a good hand, and dies with a bad one.

/** @param {{ strength: number, owed: number, legal: string[] }} view */
function act({ strength, owed, legal }) {
  if (strength > 0.7 && legal.includes("half")) return "half";
  return owed === 0 || strength > 0.45 ? "call" : "die";
}
