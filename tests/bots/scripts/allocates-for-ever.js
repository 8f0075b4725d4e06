// expect: memory | onTurnStart | 1 | limit of 64 MiB
function onTurnStart() {
  const kept = [];
  for (;;) kept.push(new ArrayBuffer(1 << 20));
}
