// A stand-in for GitHub on loopback: comments, the comparison of commits, and a release's files.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { git } from "./support.js";

/** @import { IncomingMessage } from "node:http" */
/** @import { TestContext } from "node:test" */
/** @typedef {{ id: number, body: string, user: { login: string, type: string } }} Comment */

export const BOT = { login: "github-actions[bot]", type: "Bot" };
export const PERSON = { login: "someone", type: "User" };

/** Whose each token is. That of a fork's pull request can only read. */
const AUTHORS = { "Bearer workflow": BOT, "Bearer fork": BOT, "Bearer personal": PERSON };

/** @param {TestContext} test @param {{ origin?: string, release?: string }} folders */
export async function startGitHub(test, { origin, release }) {
  /** @type {Comment[]} */
  const comments = [];

  /** @param {IncomingMessage} request @returns {Promise<[number, unknown?]>} */
  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const route = `${request.method} ${pathname.replace("/repos/team/shop", "")}`;

    const [, asset] = route.match(/^GET \/OWNER\/podfit\/releases\/download\/v1\.2\.3\/([\w.-]+)$/) ?? [];
    if (asset) return release && existsSync(join(release, asset)) ? [200, readFileSync(join(release, asset))] : [404];

    const user = AUTHORS[request.headers.authorization];
    if (!user) return [401];
    if (route === "GET /user") return user === PERSON ? [200, user] : [403];

    const [, base, head] = route.match(/^GET \/compare\/(\w+)\.\.\.(\w+)$/) ?? [];
    if (base) return [200, { merge_base_commit: { sha: git(origin, "merge-base", base, head) } }];

    if (route === "GET /issues/7/comments") {
      const [size, page] = [Number(searchParams.get("per_page") ?? 30), Number(searchParams.get("page") ?? 1)];
      return [200, comments.slice((page - 1) * size, page * size)];
    }
    if (request.method === "GET") return [404];
    if (request.headers.authorization === "Bearer fork") return [403];

    const { body } = await json(request);
    if (body.length > 65_536) return [422];
    if (route === "POST /issues/7/comments") {
      comments.push({ id: comments.length, body, user });
      return [201, comments.at(-1)];
    }
    const edited = comments.find(({ id }) => route === `PATCH /issues/comments/${id}`);
    return edited ? [200, Object.assign(edited, { body })] : [404];
  }

  const server = createServer(async (request, response) => {
    const [status, body = {}] = await answer(request);
    response.writeHead(status).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, comments };
}
