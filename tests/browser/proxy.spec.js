import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:https";
import { expect } from "@playwright/test";
import {
  binary,
  button,
  ODDS,
  PASSWORD,
  registerAndSubmit,
  repo,
  submitAs,
  test as direct,
} from "./fixtures.js";
import { withNginx } from "./nginx.js";

const WRONG_PASSWORD = JSON.stringify({ name: "alice", password: "wrong horse" });
const MAX_GUESSES = 10;

direct.use({ serveFlags: ["--behind-proxy"] });

const proxied = direct.extend({
  ignoreHTTPSErrors: true,
  baseURL: async ({ baseURL }, use) => withNginx(baseURL, (url) => use(url)),
});

/** The status of a wrong log-in, sent with what a page may not choose. */
async function guessFromOutside(baseURL, options) {
  const fixed = { method: "POST", agent: false, rejectUnauthorized: false };
  const sent = request(`${baseURL}api/session`, { ...fixed, ...options }).end(WRONG_PASSWORD);
  const [response] = await once(sent, "response");
  return response.resume().statusCode;
}

proxied("over https the cookie is Secure and HttpOnly, and the page works", async ({ page }) => {
  await registerAndSubmit(page, "alice", "odds", ODDS);
  expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
  await button(page, "Start").click();
  await expect(page.getByLabel("Position")).toBeVisible();
});

direct("without the proxy the cookie is not Secure", async ({ page }) => {
  await registerAndSubmit(page, "alice", "odds", ODDS);
  expect(await page.context().cookies()).toMatchObject([{ secure: false, httpOnly: true }]);
});

// An old browser sends no Sec-Fetch-Site, so its Origin must match the Host that nginx passes on.
proxied("the cross-site check knows the proxy's origin from another", async ({ baseURL }) => {
  const from = (origin) => guessFromOutside(baseURL, { headers: { origin } });
  expect(await from(new URL(baseURL).origin)).toBe(401);
  expect(await from("https://other.example")).toBe(403);
});

proxied("a bot above nginx's default limit of 1 MiB is stored whole", async ({ page }) => {
  const buffer = Buffer.from(`/*${" ".repeat(3 << 20)}*/\n${ODDS}`);
  await registerAndSubmit(page, "alice", "big", ODDS);
  await page.getByLabel("Upload").setInputFiles({ name: "big.js", mimeType: "text/plain", buffer });
  const answer = page.waitForResponse((response) => response.request().method() === "POST");
  await submitAs(page, "large");
  expect((await answer).status()).toBe(201);
  const { id } = await (await answer).json();
  const stored = await page.request.get(`api/bots/${id}/source`);
  expect((await stored.body()).equals(buffer)).toBe(true);
});

proxied("wrong passwords count against the true address alone", async ({ page, baseURL }) => {
  await registerAndSubmit(page, "alice", "odds", ODDS);
  const guessAs = (address) =>
    page.evaluate(async (options) => (await fetch("api/session", options)).status, {
      method: "POST",
      headers: { "X-Forwarded-For": address },
      body: WRONG_PASSWORD,
    });
  const statuses = [];
  for (let guess = 0; guess <= MAX_GUESSES; guess++) {
    statuses.push(await guessAs(`192.0.2.${guess + 1}`));
  }
  expect(statuses).toEqual([...Array(MAX_GUESSES).fill(401), 429]);

  // Had the arena counted nginx's own address, this other visitor would be locked out too.
  expect(await guessFromOutside(baseURL, { localAddress: "127.0.0.2" })).toBe(401);
});

direct("the terminal submits over https, to a server that it can verify", ({ baseURL, data }) =>
  withNginx(baseURL, (url, certificate) => {
    const run = (trusted, ...args) => {
      const env = { ...process.env, XDG_CONFIG_HOME: data, SSL_CERT_FILE: trusted };
      return spawnSync(binary, [...args, "--arena", url], {
        env,
        input: PASSWORD,
        encoding: "utf8",
      });
    };
    const register = ["login", "--register", "--name", "alice"];
    expect(run("", ...register).stderr).toContain("name that authority's file in SSL_CERT_FILE");
    expect(run(certificate, ...register).stderr).toContain("logged in");
    expect(run(certificate, "submit", `${repo}/bots/sutda/odds.js`).stdout).toContain(
      "Submitted odds",
    );
  }),
);
