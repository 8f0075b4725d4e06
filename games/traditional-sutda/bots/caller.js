// Always calls.

function act() {
  return "call";
}
