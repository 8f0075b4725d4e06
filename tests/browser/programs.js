import { existsSync } from "node:fs";

// Debian keeps nginx off an ordinary user's PATH.
const folders = [...process.env.PATH.split(":"), "/usr/sbin"];

/** The path of the first of these programs that is installed. */
export const findProgram = (...names) =>
  folders.flatMap((folder) => names.map((name) => `${folder}/${name}`)).find(existsSync);
