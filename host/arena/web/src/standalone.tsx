// The viewer alone, for pages that carry their games: `sutda-host replay --html` and a student's feedback.
import { render } from "preact";
import { Viewer } from "./viewer/viewer";

for (const data of document.querySelectorAll<HTMLElement>('script[type="application/json"]')) {
  const { seat = "0", round } = data.dataset;
  const place = data.previousElementSibling;
  const start = round === undefined ? undefined : Number(round);
  const record = JSON.parse(data.textContent ?? "");
  if (place) render(<Viewer record={record} me={Number(seat)} round={start} />, place);
}
