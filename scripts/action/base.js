// Finds the commit that a change builds on, and checks it out.

import { api, git, repositoryPath, variable } from "./runner.js";

/**
 * @typedef {{ number: number, base: { sha: string }, head: { sha: string } }} PullRequest
 * @typedef {{ pull_request?: PullRequest, merge_group?: { base_sha: string }, before?: string }} Event
 */

/** Undefined for an event that is no change, such as a schedule or a new branch. @param {Event} event */
export async function baseCommit(event) {
  if (event.pull_request) return baseOfPullRequest(event.pull_request);
  if (event.merge_group) return event.merge_group.base_sha;
  return /^0*$/.test(event.before ?? "") ? undefined : event.before;
}

/**
 * `base.sha` will not do: the base branch may have moved, and its changes are not this pull request's.
 * @param {PullRequest} pull
 * @returns {Promise<string>}
 */
async function baseOfPullRequest({ base, head }) {
  if (variable("GITHUB_EVENT_NAME") === "pull_request_target" && git("rev-parse", "HEAD") === variable("GITHUB_SHA")) {
    throw new Error("The checkout holds the base branch, not the pull request. Run on pull_request.");
  }
  // A shallow clone hides a commit's parents from `rev-parse`, but they are still in its header.
  const [header] = git("cat-file", "commit", "HEAD").split("\n\n");
  const [first, second] = Array.from(header.matchAll(/^parent (\w+)$/gm), (match) => match[1]);
  if (second === head.sha) return first;

  const comparison = await api("GET", `${repositoryPath()}/compare/${base.sha}...${head.sha}?per_page=1`);
  return comparison.merge_base_commit.sha;
}

/** @param {string} commit @param {string} folder */
export function checkOut(commit, folder) {
  if (!isFetched(commit)) {
    try {
      git("fetch", "--no-tags", "--depth=1", "origin", commit);
    } catch (error) {
      throw new Error(`The older version could not be fetched. Give actions/checkout \`fetch-depth: 0\`.\n${error}`);
    }
  }
  git("worktree", "add", "--detach", folder, commit);
}

/** @param {string} commit */
function isFetched(commit) {
  try {
    git("cat-file", "-e", `${commit}^{commit}`);
    return true;
  } catch {
    return false;
  }
}
