// Weighs its chance against the price, fears a raise, and bluffs now and then.

/** @param {{ seat: number, strength: number, owed: number, pot: number, playing: boolean[], bets: { seat: number, move: string }[], legal: string[] }} view */
function act({ seat, strength, owed, pot, playing, bets, legal }) {
  const rivals = playing.filter(Boolean).length - 1;
  const raises = bets.filter(
    (bet) => bet.seat !== seat && !["call", "die"].includes(bet.move),
  ).length;
  // Each raise rules out more of the weak hands.
  const weakest = 1 - 0.45 ** raises;
  const chance = Math.max(0, (strength - weakest) / (1 - weakest)) * strength ** (rivals - 1);
  const isBluff = raises === 0 && rivals === 1 && strength < 0.15 && Math.random() < 0.5;
  if (legal.includes("full") && chance > 0.65) return "full";
  if (legal.includes("half") && (chance > 0.55 || isBluff)) return "half";
  return chance * (pot + owed) >= owed ? "call" : "die";
}
