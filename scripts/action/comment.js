// Keeps the review in one comment on the pull request.

import { api, repositoryPath, variable } from "./runner.js";

/** @import { PullRequest } from "./base.js" */
/** @typedef {{ id: number, body: string, user: { login: string, type: string } | null }} Comment */

/** GitHub refuses a comment past 65,536 characters. The rest is room for the marker and the footer. */
const MAX_REVIEW = 60_000;
const PAGE_SIZE = 100;

/** @param {PullRequest} pull @param {string} name @param {string} review */
export async function postReview(pull, name, review) {
  const marker = `<!-- podfit: ${encodeURIComponent(name)} -->`;
  const run = `${variable("GITHUB_SERVER_URL")}/${variable("GITHUB_REPOSITORY")}/actions/runs/${variable("GITHUB_RUN_ID")}`;
  const body = [marker, shorten(review), `<sub>[podfit](${run}) at ${pull.head.sha}</sub>`].join("\n\n");

  const comments = `${repositoryPath()}/issues/${pull.number}/comments`;
  const earlier = await findOwn(comments, marker);
  if (earlier) await api("PATCH", `${repositoryPath()}/issues/comments/${earlier.id}`, { body });
  else await api("POST", comments, { body });
}

/** Cuts between lines, since half a line could leave a user's text outside its quoting. @param {string} review */
function shorten(review) {
  if (review.length <= MAX_REVIEW) return review.trimEnd();
  const kept = review.slice(0, review.lastIndexOf("\n", MAX_REVIEW) + 1);
  return `**This review is cut short.** The run's summary has all of it.\n\n${kept}`;
}

/** Anyone can write the marker, so the author counts too. @param {string} comments @param {string} marker */
async function findOwn(comments, marker) {
  // A workflow's or an app's token has no user, and comments as a bot.
  const self = await api("GET", "/user").catch(() => undefined);
  /** @param {Comment} comment */
  const isOwn = ({ body, user }) =>
    body.startsWith(marker) && (self ? user?.login === self.login : user?.type === "Bot");

  for (let page = 1; ; page++) {
    /** @type {Comment[]} */
    const listed = await api("GET", `${comments}?per_page=${PAGE_SIZE}&page=${page}`);
    const own = listed.find(isOwn);
    if (own || listed.length < PAGE_SIZE) return own;
  }
}
