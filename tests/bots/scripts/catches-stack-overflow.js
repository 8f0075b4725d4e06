// expect: stack | onTurnStart | 1 | Maximum call stack
function onTurnStart(data) {
  const dive = () => dive() + 1;
  try {
    dive();
  } catch {
    print("carrying on");
  }
  return sutda.call(data);
}
