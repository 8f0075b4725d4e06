// expect: memory | onTurnStart | 1 | limit of 64 MiB
function onTurnStart(data) {
  try {
    new ArrayBuffer(1 << 30);
  } catch {
    print("carrying on");
  }
  return sutda.call(data);
}
