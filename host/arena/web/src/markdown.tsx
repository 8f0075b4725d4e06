// A game's rules. The text only ever becomes the elements below, so it can run and load nothing.
import { Lexer, type MarkedToken, type Token } from "marked";
import type { ComponentChild } from "preact";

const HEADINGS = ["h3", "h3", "h4"] as const;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };

const unescaped = (text: string): string =>
  text.replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name: string) => ENTITIES[name]);

const all = (tokens: Token[]): ComponentChild[] => tokens.map((token) => one(token as MarkedToken));

function one(token: MarkedToken): ComponentChild {
  switch (token.type) {
    case "heading": {
      const Heading = HEADINGS[token.depth - 1] ?? "h5";
      return <Heading>{all(token.tokens)}</Heading>;
    }
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "blockquote":
      return <blockquote>{all(token.tokens)}</blockquote>;
    case "list": {
      const items = token.items.map((item) => <li>{all(item.tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return (
        <table>
          <thead>
            <tr>
              {token.header.map((cell) => (
                <th>{all(cell.tokens)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {token.rows.map((row) => (
              <tr>
                {row.map((cell) => (
                  <td>{all(cell.tokens)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      );
    case "code":
      return (
        <pre class="module" tabIndex={0}>
          {token.text}
        </pre>
      );
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
      return <b>{all(token.tokens)}</b>;
    case "em":
      return <i>{all(token.tokens)}</i>;
    case "del":
      return <s>{all(token.tokens)}</s>;
    case "link":
      if (!/^https?:\/\//i.test(token.href)) return all(token.tokens);
      return (
        <a href={token.href} target="_blank" rel="noopener noreferrer">
          {all(token.tokens)}
        </a>
      );
    case "text":
      return token.tokens ? all(token.tokens) : unescaped(token.text);
    case "escape":
    case "image":
      return token.text;
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    case "space":
    case "def":
      return null;
    default:
      // HTML too is shown as it was written.
      return token.raw;
  }
}

export function Markdown({ text }: { text: string }) {
  return <div class="markdown">{all(new Lexer().lex(text))}</div>;
}
