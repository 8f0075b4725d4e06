// expect: crash | onTurnStart | 1 | Error: gotcha (returns-a-throwing-getter.js:5)
function onTurnStart() {
  return {
    get action() {
      throw new Error("gotcha");
    },
  };
}
