// The first release kept `code.GAME.LANGUAGE`, `name.GAME` and `language` as plain text, for anyone.
import { inBrowser } from "../storage";
import { HISTORY } from "./draft";
import { LANGUAGES } from "./languages";

export function upgradeFirstRelease(folder: string): void {
  const language = inBrowser.getText("language");
  for (const key of [...inBrowser.keys("code."), ...inBrowser.keys("name.")]) {
    const [kind, game, extension] = key.split(".");
    const text = inBrowser.getText(key) ?? "";
    if (kind === "name") inBrowser.move(key, `${folder}${game}/name`, text);
    else
      inBrowser.move(key, `${folder}${game}/${extension}${HISTORY}first`, {
        text,
        changed: Date.now(),
        saved: Date.now(),
      });
    if (language && language in LANGUAGES) inBrowser.set(`${folder}${game}/language`, language);
  }
  inBrowser.remove("language");
}
