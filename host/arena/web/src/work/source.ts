// A bot's file as it was at one moment: from the editor, or from an upload.
import { Problem } from "../api";

/** A version on the ladder that some code follows on from, and so may replace without a question. */
export interface Basis {
  /** The bot's. */
  id: number;
  name: string;
  version: number;
}

export interface Source {
  name: string;
  basis?: Basis;
  /** When it was typed or uploaded, in milliseconds. The starter has no such time. */
  changed?: number;
  /** From the editor. */
  text?: string;
  /** From an upload. A reload loses it, as it does `onDisk`. */
  bytes?: Blob;
  /** The file that `bytes` was read from, to notice when it changes. */
  onDisk?: File;
}

/** The upload is no longer what is on the disk. */
export class Outdated extends Problem {}

export function isSameSource(one: Source, other: Source): boolean {
  const isSameContent =
    one.text === undefined ? one.changed === other.changed : one.text === other.text;
  return one.name === other.name && isSameContent;
}

export async function readUpload(file: File, mostBytes: number): Promise<Source> {
  if (file.size > mostBytes) {
    throw new Problem(
      `${file.name} is larger than ${mostBytes / 2 ** 20} MiB, the limit for a bot.`,
    );
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Problem(`${file.name} cannot be read. Choose a file, not a folder.`);
  });
  return { name: file.name, changed: Date.now(), bytes: new Blob([bytes]), onDisk: file };
}

export function bodyOf({ name, text, bytes }: Source): Blob {
  if (text !== undefined) return new Blob([text]);
  if (bytes) return bytes;
  throw new Problem(`A browser lets go of ${name} when the page is reloaded. Upload it again.`);
}

/** A page may not read a file again once it has changed, so only the author can bring the new one. */
export async function checkUnchanged({ name, bytes, onDisk }: Source): Promise<void> {
  if (!bytes || !onDisk) return;
  const then = new Uint8Array(await bytes.arrayBuffer());
  const now = await onDisk.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => undefined,
  );
  if (now?.length !== then.length || now.some((byte, at) => byte !== then[at])) {
    throw new Outdated(`${name} has changed on your disk, or gone, since you uploaded it.`);
  }
}
