// The viewer alone, for `sutda-host replay --html`.
import { render } from "preact";
import { Viewer } from "./viewer/viewer";

const record = JSON.parse(document.getElementById("record")?.textContent ?? "");
const main = document.querySelector("main");
if (main) render(<Viewer record={record} />, main);
