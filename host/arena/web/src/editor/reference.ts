/** A hook, helper, parameter or field, as the SDK's type declarations describe it. */
export interface Item {
  name: string;
  /** For a function, what it returns. */
  type: string;
  signature: string;
  /** With code in backticks. */
  about: string;
  isOptional: boolean;
  /** Only a function has these. */
  parameters?: Item[];
  members: Item[];
}

export interface Reference {
  hooks: Item[];
  globals: Item[];
}

export const referenceOf = (game: string): Reference => REFERENCES[game];

/** The parts of `about`, of which every second one is code. */
export const aboutParts = (item: Item): string[] => item.about.split("`");
