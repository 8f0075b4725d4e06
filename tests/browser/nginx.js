import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { repo } from "./fixtures.js";
import { findProgram } from "./programs.js";

const DOCUMENTED_ARENA = "http://127.0.0.1:8080";
const NEW_CERTIFICATE =
  "req -x509 -config /dev/null -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 " +
  "-subj /CN=arena -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem";

/** The block that operators are told to copy. */
function documentedLocation(arenaURL) {
  const doc = readFileSync(`${repo}/docs/operating.md`, "utf8");
  const block = doc.match(/^```nginx\n(.*?)^```/ms)?.[1];
  if (!block?.includes(DOCUMENTED_ARENA))
    throw new Error(`docs/operating.md has no nginx block for ${DOCUMENTED_ARENA}`);
  return block.replace(DOCUMENTED_ARENA, new URL(arenaURL).origin);
}

/** One process that keeps its user and writes only to its own folder. */
const configuration = (port, location) => `
  daemon off;
  master_process off;
  pid nginx.pid;
  error_log stderr;
  events {}
  http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {
      listen 127.0.0.1:${port} ssl;
      ssl_certificate certificate.pem;
      ssl_certificate_key key.pem;
      ${location}
    }
  }`;

/** nginx cannot listen on port 0. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Serves an arena over TLS for as long as `use` takes, which is given the https URL and its certificate. */
export async function withNginx(arenaURL, use) {
  const program = findProgram("nginx");
  if (!program) throw new Error("nginx is not installed");
  const folder = mkdtempSync(`${tmpdir()}/nginx-`);
  try {
    execFileSync("openssl", NEW_CERTIFICATE.split(" "), { cwd: folder, stdio: "pipe" });
    const port = await freePort();
    writeFileSync(`${folder}/nginx.conf`, configuration(port, documentedLocation(arenaURL)));
    const nginx = spawn(program, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    const exited = once(nginx, "exit");
    try {
      // It writes this file once it listens.
      while (!existsSync(`${folder}/nginx.pid`)) {
        if (await Promise.race([exited, sleep(20)])) throw new Error("nginx did not start");
      }
      await use(`https://127.0.0.1:${port}/`, `${folder}/certificate.pem`);
    } finally {
      nginx.kill();
      await exited;
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
